//! The table that lets a recording write each id and text out only once. A record's body lists
//! those that it is the first to use, and then refers to all of them by number.

use shiver_sdk::Text;
use shiver_sdk::wire::{Malformed, Reader, Wire, Writer, encode};
use std::collections::HashMap;

#[derive(Debug, Clone, Default)]
pub struct NameTable {
    texts: Vec<Text>,
    /// The number of each text. Only writing needs it, so it is filled in when something is
    /// written.
    numbers: HashMap<String, u32>,
    /// How many of `texts` have been put in `numbers`.
    numbered: usize,
}

impl NameTable {
    pub fn count(&self) -> usize {
        self.texts.len()
    }

    /// The body of a record that holds `value`. Its new texts are added to the table.
    pub fn encode(&mut self, value: &impl Wire) -> Vec<u8> {
        let old_count = self.texts.len();
        for number in self.numbered..old_count {
            self.numbers.insert(self.texts[number].to_string(), number as u32);
        }
        let mut number_of = |text: &str| {
            if let Some(&number) = self.numbers.get(text) {
                return number;
            }
            let number = self.texts.len() as u32;
            self.numbers.insert(text.into(), number);
            self.texts.push(Text::clipped(text));
            number
        };
        let mut out = Writer::interning(&mut number_of);
        value.put(&mut out);
        let encoded_value = out.finish();
        self.numbered = self.texts.len();
        let new_texts = self.texts[old_count..].to_vec();
        [encode(&new_texts), encoded_value].concat()
    }

    /// Adds the texts that `body` lists to the table.
    pub fn add_names_of(&mut self, body: &[u8]) -> Result<(), Malformed> {
        let new_texts: Vec<Text> = Reader::new(body).read()?;
        self.texts.extend(new_texts);
        Ok(())
    }

    /// The value in `body`, whose texts must have been added already.
    pub fn decode<T: Wire>(&self, body: &[u8]) -> Result<T, Malformed> {
        let mut input = Reader::new(body);
        input.read::<Vec<Text>>()?;
        input.with_interned(&self.texts).finish()
    }
}
