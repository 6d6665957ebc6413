//! The letters in which a maze is written.

/// The four kinds of cell, each as an ASCII character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letters(pub(crate) [u8; 4]);

impl Letters {
    pub const ORIGINAL: Self = Self(*b".XSD");

    /// What stands for one of the original's letters.
    #[inline]
    pub fn spell(self, original: char) -> char {
        let [floor, wall, start, door] = self.0;
        char::from(match original {
            '.' => floor,
            'X' => wall,
            'S' => start,
            _ => door,
        })
    }

    /// The original's letter that this one stands for.
    #[inline]
    pub fn meaning(self, letter: u8) -> Option<u8> {
        let index = self.0.iter().position(|&own| own == letter)?;
        Some(Self::ORIGINAL.0[index])
    }

    /// The same, or else the meaning that the letter has in its other case.
    #[inline]
    pub fn loose_meaning(self, letter: u8) -> Option<u8> {
        self.meaning(letter)
            .or_else(|| self.meaning(letter.to_ascii_uppercase()))
            .or_else(|| self.meaning(letter.to_ascii_lowercase()))
    }

    /// Those to draw a path with. Digits would be taken for its step numbers.
    pub fn for_drawing(self) -> Self {
        if self.0.iter().any(u8::is_ascii_digit) {
            Self::ORIGINAL
        } else {
            self
        }
    }

    /// For a message.
    pub fn listed(self) -> String {
        let [floor, wall, start, door] = self.0.map(char::from);
        format!("one of `{floor}`, `{wall}`, `{start}` and `{door}`")
    }
}
