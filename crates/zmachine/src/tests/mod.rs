//! The machine, on small stories that are assembled here.

mod damage;
mod files;
mod instructions;
mod readings;
mod screens;
mod timers;

use crate::Story;

type Reader = parlour_testing::reader::Reader<Story>;
type Reading = parlour_reading::Reading<Story>;

const VERSIONS: [u8; 5] = [3, 4, 5, 7, 8];
