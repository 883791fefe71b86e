//! Pages that ask for a few words, or hand a few out.

use async_trait::async_trait;
use futures::{FutureExt, future::BoxFuture};

use super::{Block, Form, Handout, Input, Intent, Model, Next, Offer, Page, Step};
use crate::base::Refusal;

type Submit = Box<dyn Fn(Vec<String>) -> BoxFuture<'static, Next> + Send + Sync>;

pub struct Prompt {
    title: String,
    explanation: String,
    inputs: Vec<Input>,
    submit: Submit,
}

impl Prompt {
    /// `submit` gets `with`, and what was typed in each input.
    pub fn new<T: Clone + Send + Sync + 'static, F: Future<Output = Next> + Send + 'static>(
        title: impl Into<String>,
        explanation: impl Into<String>,
        inputs: Vec<Input>,
        with: &T,
        submit: fn(T, Vec<String>) -> F,
    ) -> Self {
        let with = with.clone();
        let submit = Box::new(move |typed| submit(with.clone(), typed).boxed());
        Self { title: title.into(), explanation: explanation.into(), inputs, submit }
    }
}

#[async_trait]
impl Model for Prompt {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let form = Form { explanation: self.explanation.clone(), inputs: self.inputs.clone() };
        Ok(Page::new(&self.title, self.explanation.clone(), vec![Block::Form(form)]))
    }

    async fn update(&mut self, intent: Intent) -> Next {
        match intent {
            Intent::Submit(typed) if typed.len() == self.inputs.len() => (self.submit)(typed).await,
            _ => Ok(Step::Stay),
        }
    }
}

pub struct HandoutPage {
    title: &'static str,
    handout: Handout,
    next: Option<Step>,
}

impl HandoutPage {
    pub fn new(title: &'static str, explanation: impl Into<String>, text: String) -> Self {
        let handout = Handout { explanation: explanation.into(), text, ..Handout::default() };
        Self { title, handout, next: None }
    }

    /// For a secret of which only a hash is kept.
    pub fn shown_once(title: &'static str, explanation: impl Into<String>, text: String) -> Self {
        let mut page = Self::new(title, explanation, text);
        page.handout.is_shown_once = true;
        page
    }

    /// Puts the text on the clipboard as it opens.
    pub fn copied(title: &'static str, text: String) -> Self {
        let explanation = "Paste this into your chat. If it was not copied, select it.";
        let mut page = Self::new(title, explanation, text);
        page.handout.copies_at_once = true;
        page
    }

    pub fn qr_code(link: String) -> Self {
        let explanation = "Point a phone's camera at it, or open the link.";
        let mut page = Self::new("Join from a phone", explanation, link);
        page.handout.is_qr_code = true;
        page
    }

    pub fn followed_by(self, next: Step) -> Self {
        Self { next: Some(next), ..self }
    }
}

#[async_trait]
impl Model for HandoutPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        Ok(Page {
            offers: self.next.iter().map(|_| Offer::primary("go on")).collect(),
            ..Page::new(
                self.title,
                self.handout.explanation.clone(),
                vec![Block::Handout(self.handout.clone())],
            )
        })
    }

    fn leave(&mut self) -> Step {
        self.next.take().unwrap_or(Step::Back)
    }
}
