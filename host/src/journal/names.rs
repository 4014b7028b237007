//! Ids and texts, each written out once. A step's body lists those that it is the first to use,
//! then refers to all by number.

use super::Step;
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
    pub fn encode(&mut self, step: &Step) -> Vec<u8> {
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
        step.put(&mut out);
        let step = out.finish();
        self.numbered = self.texts.len();
        [encode(&self.texts[known..].to_vec()), step].concat()
    }

    /// Takes in the texts that a body lists, and returns a reader of its step.
    pub fn learn<'a>(&mut self, body: &'a [u8]) -> Result<Reader<'a>, Malformed> {
        let mut input = Reader::new(body);
        self.texts.extend(Vec::<Text>::take(&mut input)?);
        Ok(input)
    }

    pub fn decode(&mut self, body: &[u8]) -> Result<Step, Malformed> {
        self.learn(body)?.with_interned(&self.texts).finish()
    }
}
