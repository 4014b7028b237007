//! Finds the Latin key that is in the same place as a letter of another alphabet.

/// The keys of a US keyboard's three rows of letters, without Shift and with it.
const LATIN: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";
const SHIFTED_LATIN: &str = "QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>";

/// What each of those keys types. A space stands for one that types no letter of its own.
const LAYOUTS: [&str; 5] = [
    "йцукенгшщзхъфывапролджэячсмитьбю", // Russian
    "           ї і        є         ", // Ukrainian, where it differs from that
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ  ", // Greek
    "  \u{5e7}\u{5e8}\u{5d0}\u{5d8}\u{5d5}\u{5df}\u{5dd}\u{5e4}  \
     \u{5e9}\u{5d3}\u{5d2}\u{5db}\u{5e2}\u{5d9}\u{5d7}\u{5dc}\u{5da}\u{5e3} \
     \u{5d6}\u{5e1}\u{5d1}\u{5d4}\u{5e0}\u{5de}\u{5e6}\u{5ea}\u{5e5}", // Hebrew
    "\u{636}\u{635}\u{62b}\u{642}\u{641}\u{63a}\u{639}\u{647}\u{62e}\u{62d}\u{62c}\u{62f}\
     \u{634}\u{633}\u{64a}\u{628}\u{644}\u{627}\u{62a}\u{646}\u{645}\u{643}\u{637}\
     \u{626}\u{621}\u{624}\u{631} \u{649}\u{629}\u{648}\u{632}", // Arabic
];

pub fn latin_key(typed: char) -> Option<char> {
    if typed.is_ascii() {
        return None;
    }
    let letter = typed.to_lowercase().next()?;
    let place = LAYOUTS.iter().find_map(|layout| layout.chars().position(|key| key == letter))?;
    let latin = if typed.is_uppercase() { SHIFTED_LATIN } else { LATIN };
    latin.chars().nth(place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_is_the_key_in_its_place() {
        for layout in LAYOUTS {
            assert_eq!(layout.chars().count(), LATIN.len(), "{layout}");
        }
        let typed = "вфшВЮюіδΔ\u{5d2}\u{64a}";
        assert_eq!(typed.chars().filter_map(latin_key).collect::<String>(), "daiD>.sdDdd");
        assert_eq!([latin_key('é'), latin_key(' ')], [None, None]);
    }
}
