//! The languages that a list can be in, and the letters that each counts as its own.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A language, as far as hangman cares: the keys on its keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    code: &'static str,
    name: &'static str,
    letters: &'static str,
}

const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";
const DANO_NORWEGIAN: &str = "abcdefghijklmnopqrstuvwxyzæøå";
const SWEDISH: &str = "abcdefghijklmnopqrstuvwxyzåäö";
const SPANISH: &str = "abcdefghijklmnñopqrstuvwxyz";
const GAJ: &str = "abcčćdđefghijklmnopqrsštuvwxyzž";
const DEVANAGARI: &str = "अआइईउऊऋएऐओऔकखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह";

/// The initial consonants of Korean syllables, in Unicode's order.
pub(super) const HANGUL_INITIALS: &str = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";

const fn language(code: &'static str, name: &'static str, letters: &'static str) -> Language {
    Language { code, name, letters }
}

/// Where several languages share a script, the first is taken when nothing tells them apart.
const LANGUAGES: &[Language] = &[
    Language::ENGLISH,
    language("af", "Afrikaans", LATIN),
    language("az", "Azerbaijani", "abcçdeəfgğhxıijkqlmnoöprsştuüvwyz"),
    language("bs", "Bosnian", GAJ),
    language("ca", "Catalan", "abcçdefghijklmnopqrstuvwxyz"),
    language("cs", "Czech", "abcčdefghijklmnopqrřsštuvwxyzž"),
    language("cy", "Welsh", LATIN),
    language("da", "Danish", DANO_NORWEGIAN),
    language("de", "German", "abcdefghijklmnopqrstuvwxyzß"),
    language("eo", "Esperanto", "abcĉdefgĝhĥijĵklmnopqrsŝtuŭvwxyz"),
    language("es", "Spanish", SPANISH),
    language("et", "Estonian", "abcdefghijklmnopqrsšzžtuvwõäöüxy"),
    language("eu", "Basque", SPANISH),
    language("fi", "Finnish", SWEDISH),
    language("fr", "French", LATIN),
    language("ga", "Irish", LATIN),
    language("gl", "Galician", SPANISH),
    language("hr", "Croatian", GAJ),
    language("hu", "Hungarian", "aábcdeéfghiíjklmnoóöőpqrstuúüűvwxyz"),
    language("id", "Indonesian", LATIN),
    language("is", "Icelandic", "aábcdðeéfghiíjklmnoópqrstuúvwxyýzþæö"),
    language("it", "Italian", LATIN),
    language("la", "Latin", LATIN),
    language("lt", "Lithuanian", "aąbcčdeęėfghiįyjklmnopqrsštuųūvwxzž"),
    language("lv", "Latvian", "aābcčdeēfgģhiījkķlļmnņopqrsštuūvwxyzž"),
    language("ms", "Malay", LATIN),
    language("mt", "Maltese", "abcċdefġghħijklmnopqrstuvwxyżz"),
    language("nl", "Dutch", LATIN),
    language("no", "Norwegian", DANO_NORWEGIAN),
    language("pl", "Polish", "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż"),
    language("pt", "Portuguese", LATIN),
    language("ro", "Romanian", "aăâbcdefghiîjklmnopqrsștțuvwxyz"),
    language("sh", "Serbian, in Latin letters", GAJ),
    language("sk", "Slovak", "aäbcčdefghijklmnoôpqrsštuvwxyzž"),
    language("sl", "Slovenian", "abcčdefghijklmnopqrsštuvwxyzž"),
    language("sq", "Albanian", "abcçdeëfghijklmnopqrstuvwxyz"),
    language("sv", "Swedish", SWEDISH),
    language("sw", "Swahili", LATIN),
    language("tl", "Filipino", SPANISH),
    language("tr", "Turkish", "abcçdefgğhıijklmnoöprsştuüvyz"),
    language("vi", "Vietnamese", "aăâbcdđeêfghijklmnoôơpqrstuưvwxyz"),
    language("ru", "Russian", "абвгдежзийклмнопрстуфхцчшщъыьэюя"),
    language("uk", "Ukrainian", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
    language("be", "Belarusian", "абвгдеёжзійклмнопрстуўфхцчшыьэюя"),
    language("bg", "Bulgarian", "абвгдежзийклмнопрстуфхцчшщъьюя"),
    language("sr", "Serbian", "абвгдђежзијклљмнњопрстћуфхцчџш"),
    language("mk", "Macedonian", "абвгдѓежзѕијклљмнњопрстќуфхцчџш"),
    language("tg", "Tajik", "абвгғдеёжзиӣйкқлмнопрстуӯфхҳчҷшъэюя"),
    language("el", "Greek", "αβγδεζηθικλμνξοπρστυφχψω"),
    language("hy", "Armenian", "աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքևօֆ"),
    language("ka", "Georgian", "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ"),
    language("he", "Hebrew", "אבגדהוזחטיכלמנסעפצקרשת"),
    language("ar", "Arabic", "ابتثجحخدذرزسشصضطظعغفقكلمنهويءةى"),
    language("fa", "Persian", "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"),
    language("ur", "Urdu", "ابپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوہھءیے"),
    language("hi", "Hindi", DEVANAGARI),
    language("bn", "Bengali", "অআইঈউঊঋএঐওঔকখগঘঙচছজঝঞটঠডঢণতথদধনপফবভমযরলশষসহ"),
    language("pa", "Punjabi", "ਅਆਇਈਉਊਏਐਓਔਸਹਕਖਗਘਙਚਛਜਝਞਟਠਡਢਣਤਥਦਧਨਪਫਬਭਮਯਰਲਵੜ"),
    language("ta", "Tamil", "அஆஇஈஉஊஎஏஐஒஓஔகஙசஞடணதநபமயரலவழளறனஜஷஸஹ"),
    language("th", "Thai", "กขฃคฅฆงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรฤลวศษสหฬอฮะาเแโใไ"),
    language(
        "ja",
        "Japanese",
        "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをんっゃゅょー",
    ),
    language("ko", "Korean", HANGUL_INITIALS),
    language("zh", "Chinese", ""),
    language("und", "Another language", ""),
];

impl Language {
    /// The language of the built-in lists.
    pub const ENGLISH: Self = language("en", "English", LATIN);

    pub fn all() -> &'static [Self] {
        LANGUAGES
    }

    /// Finds a language by its English name or its code, with or without a region (`pt-BR`).
    pub fn find(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let code = match name.split(['-', '_', '@']).next()? {
            "nb" | "nn" => "no",
            "sr" if name.contains("lat") => "sh",
            code => code,
        };
        LANGUAGES.iter().copied().find(|language| language.code == code || language.name.eq_ignore_ascii_case(&name))
    }

    /// The ISO 639 code.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// The name in English.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The letters in alphabetical order, in lower case.
    pub fn letters(self) -> std::str::Chars<'static> {
        self.letters.chars()
    }

    /// Whether it is written from right to left.
    pub fn is_right_to_left(self) -> bool {
        matches!(self.code, "he" | "ar" | "fa" | "ur")
    }

    /// Whether `letter` is in the language's alphabet.
    pub(super) fn owns(self, letter: char) -> bool {
        self.letters.contains(letter)
    }

    pub(super) fn has_dotless_i(self) -> bool {
        self.owns('ı')
    }

    /// English, then the languages that are not written in Latin letters.
    pub(super) fn by_script() -> impl Iterator<Item = Self> {
        LANGUAGES.iter().copied().filter(|&language| language == Self::ENGLISH || !language.owns('a'))
    }
}

impl std::str::FromStr for Language {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::find(name).ok_or_else(|| {
            let codes: Vec<_> = LANGUAGES.iter().map(|language| language.code).collect();
            format!("unknown language; use one of {} (und is any other)", codes.join(", "))
        })
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code)
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
