//! Ids and texts, each written out once. A record's body lists those that it is the first to use,
//! then refers to all by number.

use shiver_sdk::Text;
use shiver_sdk::wire::{Malformed, Reader, Wire, Writer, encode};
use std::collections::HashMap;

#[derive(Debug, Clone, Default)]
pub struct Names {
    texts: Vec<Text>,
    /// Filled in only once something is written.
    numbers: HashMap<String, u32>,
    numbered: usize,
}

impl Names {
    pub fn encode(&mut self, value: &impl Wire) -> Vec<u8> {
        let known = self.texts.len();
        self.numbers.extend(
            self.texts[self.numbered..].iter().map(Text::to_string).zip(self.numbered as u32..),
        );
        let mut intern = |text: &str| {
            self.numbers.get(text).copied().unwrap_or_else(|| {
                self.numbers.insert(text.into(), self.texts.len() as u32);
                self.texts.push(Text::clipped(text));
                self.texts.len() as u32 - 1
            })
        };
        let mut out = Writer::interning(&mut intern);
        value.put(&mut out);
        let value = out.finish();
        self.numbered = self.texts.len();
        [encode(&self.texts[known..].to_vec()), value].concat()
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }

    /// Takes in the texts that a body lists.
    pub fn learn(&mut self, body: &[u8]) -> Result<(), Malformed> {
        Vec::<Text>::take(&mut Reader::new(body)).map(|texts| self.texts.extend(texts))
    }

    /// The value in a body that has been learnt.
    pub fn decode<T: Wire>(&self, body: &[u8]) -> Result<T, Malformed> {
        let mut input = Reader::new(body);
        Vec::<Text>::take(&mut input)?;
        input.with_interned(&self.texts).finish()
    }
}
