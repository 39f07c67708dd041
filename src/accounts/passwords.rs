//! Which passwords will do, and hashing them with Argon2id.

use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};
use parlour_core::budget::Allowance;
use unicode_normalization::UnicodeNormalization;

use crate::base::failure::{Failure, Result};
use crate::base::locale::Message;
use crate::base::shares::Owner;
use crate::base::work::{Lane, SHORT_JOB, Scheduler};

pub const MIN_PASSWORD_CHARS: usize = 8;
/// This is far past any password that a person or a password manager makes.
pub const MAX_PASSWORD_CHARS: usize = 1024;

/// Of the settings that OWASP gives as equally strong, one that leaves a small server room for its games.
const MEMORY_KIB: u32 = 12 << 10;
const PASSES: u32 = 3;

/// Words that guessers try first, alone or with digits after them.
const COMMON_WORDS: &str = "abc admin administrator alexander angel arsenal asdf asshole baby babygirl baseball \
    basketball batman buster butterfly changeme charlie cheese chelsea chocolate computer cookie corvette daniel \
    default dragon flower football fortnite freedom fuckyou hangman hello hockey hunter iloveu iloveyou internet \
    jennifer jessica jordan killer letmein liverpool login love lovely master matrix mercedes michael michelle \
    midnight minecraft monkey mustang mypassword naruto parlour pass passw passwd password passwort pokemon princess \
    qazwsx qwe qwer qwerty roblox samantha school secret shadow soccer spiderman starwars student summer sunshine \
    superman teacher test testing trustno welcome whatever winter";

/// Runs of keys, which are as weak backwards.
const RUNS: [&str; 10] = [
    "01234567890123456789",
    "12345678910",
    "abcdefghijklmnopqrstuvwxyz",
    "qwertyuiopasdfghjklzxcvbnm",
    "qwertzuiopasdfghjklyxcvbnm",
    "azertyuiopqsdfghjklmwxcvbn",
    "1q2w3e4r5t6y7u8i9o0p",
    "1qaz2wsx3edc4rfv zaq12wsxcde3 qazwsxedcrfv",
    "abcd1234 1234abcd 1234qwer a1b2c3d4e5",
    "11223344556677889900 12344321 147258369 123654789",
];

/// Refuses a password that is too short, too long or among the first that anyone would try.
pub fn check_strength(password: &str, name: &str) -> Result<()> {
    if !(MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS).contains(&password.chars().count()) {
        let message = Message::new("error-password-length");
        return Err(Failure::invalid_translatable(
            message.with("least", MIN_PASSWORD_CHARS).with("most", MAX_PASSWORD_CHARS),
        ));
    }
    if is_common(&password.to_lowercase(), &name.to_lowercase()) {
        return Err(Failure::invalid_translatable(Message::new("error-password-common")));
    }
    Ok(())
}

/// Both arguments are in lower case.
fn is_common(password: &str, name: &str) -> bool {
    let stem = password.trim_end_matches(|sign: char| sign.is_ascii_digit() || sign.is_ascii_punctuation());
    let is_the_name = password == name || stem == name;
    is_the_name || is_common_word(stem) || is_run_of_keys(password) || is_short_repetition(password)
}

/// It sees through digits and signs that stand for letters, as in `p@ssw0rd`.
fn is_common_word(stem: &str) -> bool {
    let spelled = stem.replace(['@', '4'], "a").replace('0', "o").replace('3', "e").replace(['$', '5'], "s");
    COMMON_WORDS.split(' ').any(|word| spelled == word || spelled == word.repeat(2))
}

fn is_run_of_keys(password: &str) -> bool {
    let backwards: String = password.chars().rev().collect();
    RUNS.iter().any(|run| run.contains(password) || run.contains(&backwards))
}

/// Whether it is a few keys over and over. A long repetition is allowed, since length is what counts.
fn is_short_repetition(password: &str) -> bool {
    const MAX_CHARS: usize = 16;
    const MAX_PERIOD: usize = 4;
    let letters: Vec<char> = password.chars().collect();
    let repeats_every = |period: usize| letters[period..] == letters[..letters.len() - period];
    letters.len() <= MAX_CHARS && (1..=MAX_PERIOD).any(repeats_every)
}

/// Hashes as slow work, so that a burst of sign-ups cannot hold up a game.
pub struct Hasher {
    pub work: Scheduler,
}

impl Hasher {
    const ALLOWANCE: Allowance = Allowance { bytes: (MEMORY_KIB as usize) << 10, ..SHORT_JOB };

    pub async fn hash(&self, owner: Owner, password: &str) -> Result<String> {
        let password: String = password.nfkc().collect();
        let argon2 = Argon2::from(Params::new(MEMORY_KIB, PASSES, 1, None).map_err(Failure::fault)?);
        let job =
            self.work.run(owner, Lane::Password, Self::ALLOWANCE, move |_| argon2.hash_password(password.as_bytes()));
        let hash = job.await?.release().map_err(Failure::fault)?;
        Ok(hash.to_string())
    }

    /// Whether the password fits the hash. Without a hash it does not, which takes just as long to find out.
    pub async fn verify(&self, owner: Owner, password: &str, hash: Option<String>) -> Result<bool> {
        let Some(hash) = hash else {
            self.hash(owner, password).await?;
            return Ok(false);
        };
        let hash = PasswordHash::new(&hash).map_err(Failure::fault)?;
        let password: String = password.nfkc().collect();
        let fits = self.work.run(owner, Lane::Password, Self::ALLOWANCE, move |_| {
            Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()
        });
        Ok(fits.await?.release())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commonest_passwords_are_refused() {
        let common = ["password", "P@ssw0rd1!", "12345678", "987654321", "qwertyuiop", "11111111", "123123123"];
        for password in common.into_iter().chain(["iloveyou", "abc12345", "1q2w3e4r", "lovelace1815", "short"]) {
            assert!(check_strength(password, "Lovelace").is_err(), "{password}");
        }
    }

    #[test]
    fn there_are_no_composition_rules() {
        for password in ["plumkettle", "80417365", "горячий чайник", &"x".repeat(128)] {
            assert!(check_strength(password, "ada").is_ok(), "{password}");
        }
    }
}
