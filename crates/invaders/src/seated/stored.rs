//! A hosted game as it is stored.

use parlour_core::digest::Digest;
use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, to_postcard};

use super::SeatedGame;
use super::crew::Crew;
use super::pilot::Pilot;
use crate::clock::Meter;
use crate::referee::{Mark, Referee};
use crate::stored::{v2, v3};
use crate::{Invaders, MAX_BATCH, SeedSource};

impl Stored for SeatedGame {
    const LATEST_FORMAT: i64 = 3;

    fn encode(&self) -> Vec<u8> {
        to_postcard(&v3::SeatedGame {
            seated: self.freeze(),
            first_wave: self.setup().wave,
            is_in_contest: self.setup().seed_source == SeedSource::Contest,
            inputs_digest: self.game.inputs_digest.0,
        })
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let seated = match format {
            1 => {
                let frozen = postcard::from_bytes(state).map_err(Damaged::because)?;
                let game = Invaders::thaw(frozen)?;
                // Format 1 kept no marks, so its games are judged by their whole average.
                Self { game, crew: None, broadcast_key: None, referee: Referee::default(), is_pause_declared: false }
            }
            2 => {
                let frozen = postcard::from_bytes(state).map_err(Damaged::because)?;
                Self::thaw(frozen)?
            }
            3 => {
                let frozen: v3::SeatedGame = postcard::from_bytes(state).map_err(Damaged::because)?;
                let mut seated = Self::thaw(frozen.seated)?;
                seated.game.setup.wave = frozen.first_wave;
                seated.game.inputs_digest = Digest(frozen.inputs_digest);
                if frozen.is_in_contest {
                    seated.game.setup.seed_source = SeedSource::Contest;
                }
                seated
            }
            _ => return Err(Damaged::unknown_format(format)),
        };
        if let Some(crew) = &seated.crew {
            let is_too_far_ahead = crew.pilots.iter().any(|pilot| pilot.lead() > MAX_BATCH);
            if is_too_far_ahead || seated.setup().ships.len() != 2 {
                return Err(Damaged::because("no game could have come to it"));
            }
        }
        Ok(seated)
    }
}

freeze_fields!(SeatedGame as v2::SeatedGame { game, crew, broadcast_key, referee, is_pause_declared });
freeze_fields!(Crew as v2::Crew { pilots, key, is_halted, countdown_ends_at, sequel });
freeze_fields!(Pilot as v2::Pilot { is_seated, ahead, meter, heard_at, paused_since, is_left_behind });
freeze_fields!(Meter as v2::Meter { last_move_at, credit });
freeze_fields!(Referee as v2::Referee { marks, countdown_due_by });
freeze_fields!(Mark as v2::Mark { ticks, unpaused_millis });
