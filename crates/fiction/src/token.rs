//! The pieces that a command is made of.

use crate::story::{Story, ThingId};
use crate::words;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A word, in lower case and without accents.
    Word(String),
    /// A comma or an ampersand.
    Comma,
    /// The end of a command: `then`, or the end of a sentence.
    Then,
    /// Exactly one thing, which the player has chosen in answer to a question. It cannot be typed.
    Thing(ThingId),
}

impl Token {
    /// The tokens for what [`words`] has split a text into.
    pub fn each(words: Vec<String>) -> Vec<Self> {
        words.iter().map(|word| Self::from(word.as_str())).collect()
    }

    /// What it would be typed as. A chosen thing is no word, and so is empty.
    pub fn text(&self) -> &str {
        match self {
            Self::Word(word) => word,
            Self::Comma => ",",
            Self::Then => "then",
            Self::Thing(_) => "",
        }
    }

    /// The tokens as they are said back to the player, with each chosen thing by its name.
    pub fn spell(tokens: &[Self], story: &Story) -> String {
        let spelled = tokens.iter().map(|token| match token {
            Self::Thing(thing) => &story.things[*thing].name,
            _ => token.text(),
        });
        spelled.collect::<Vec<_>>().join(" ").replace(" ,", ",")
    }

    /// Whether it is a word such as `the`, which tells no thing from another.
    pub fn is_article(&self) -> bool {
        words::is_article(self.text())
    }

    /// Whether it can stand between a command's two things.
    pub fn is_link(&self) -> bool {
        words::is_link(self.text())
    }

    /// Whether it joins two things or two commands.
    pub fn is_and(&self) -> bool {
        words::is_and(self.text())
    }

    /// Whether it begins what `all` is to leave out.
    pub fn is_except(&self) -> bool {
        words::is_except(self.text())
    }
}

impl From<&str> for Token {
    fn from(word: &str) -> Self {
        match word {
            "," => Self::Comma,
            "then" => Self::Then,
            _ => Self::Word(word.to_owned()),
        }
    }
}

impl AsRef<str> for Token {
    fn as_ref(&self) -> &str {
        self.text()
    }
}

impl PartialEq<str> for Token {
    fn eq(&self, word: &str) -> bool {
        self.text() == word
    }
}

/// A phrase without its articles.
pub fn without_articles(phrase: &[Token]) -> Vec<Token> {
    phrase.iter().filter(|token| !token.is_article()).cloned().collect()
}

/// The text of each token, to match against a pattern.
pub fn texts(phrase: &[Token]) -> Vec<&str> {
    phrase.iter().map(Token::text).collect()
}
