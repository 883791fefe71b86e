//! What a revealed chain gives to the evening's awards and its recap.

use std::sync::Arc;

use super::chain::{Content, Link};
use crate::{
    base::text::counted,
    engine::{Feat, FeatKind, Keepsake, View},
};

const DRAWING: FeatKind = FeatKind {
    id: "link-drawn",
    best_title: "Favourite drawing",
    title: "Illustrator",
    is_headline: true,
};
const CAPTION: FeatKind = FeatKind {
    id: "link-written",
    best_title: "Best caption",
    title: "Caption writer",
    is_headline: true,
};
/// It has no merit, so it is never an award.
const CHAIN: FeatKind = FeatKind { id: "chain", best_title: "", title: "", is_headline: false };

/// A phrase counts only as the caption of a drawing. The first may just have been on offer.
pub fn in_chain(links: &[Link]) -> Vec<Feat> {
    let (mut feats, mut whole, mut word) = (Vec::new(), Vec::new(), Arc::<str>::from("?"));
    for (at, link) in links.iter().enumerate() {
        let (merit, votes) = (link.voters.len() as u32, counted(link.voters.len(), "vote"));
        let (kind, detail, keepsake) = match &link.content {
            Content::Drawing(picture) => {
                let detail = match merit {
                    0 => format!("Drew \"{word}\""),
                    _ => format!("Drew \"{word}\", and won {votes}"),
                };
                let picture = View::of(picture.clone());
                (&DRAWING, detail, Keepsake::Drawing { word: word.clone(), picture })
            }
            Content::Phrase(phrase) => {
                let prompt = format!("A drawing of \"{word}\"").into();
                word = phrase.first().clone();
                (&CAPTION, format!("Won {votes}"), Keepsake::Answer { prompt, text: word.clone() })
            }
            Content::Gone => continue,
        };
        whole.push((link.maker, keepsake.clone()));
        if kind.id == DRAWING.id || (at > 0 && merit > 0) {
            let feat = kind.by(link.maker, link.turn, merit, detail);
            feats.push(Feat { keepsake: Some(keepsake), ..feat });
        }
    }
    if let Some(first) = links.first().filter(|_| whole.len() > 1) {
        let feat = CHAIN.by(first.maker, first.turn, 0, String::new());
        feats.push(Feat { keepsake: Some(Keepsake::Chain(whole)), ..feat });
    }
    feats
}
