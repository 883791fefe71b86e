//! Pages that ask for a few words, or hand a few out.

use async_trait::async_trait;
use futures::{FutureExt, future::BoxFuture};

use super::{
    Block, Copyable, Form, Intent, Layout, Model, Offer, Page, Step, StepResult, TextInput,
};
use crate::base::Refusal;

type Submit = Box<dyn Fn(Vec<String>) -> BoxFuture<'static, StepResult> + Send + Sync>;

pub struct FormPage {
    title: String,
    form: Form,
    submit: Submit,
}

impl FormPage {
    /// `submit` is given what was typed in each input. A copy of it is run for each try.
    pub fn new<F: Future<Output = StepResult> + Send + 'static>(
        title: impl Into<String>,
        explanation: impl Into<String>,
        inputs: Vec<TextInput>,
        submit: impl FnOnce(Vec<String>) -> F + Clone + Send + Sync + 'static,
    ) -> Self {
        let submit = Box::new(move |typed| submit.clone()(typed).boxed());
        Self { title: title.into(), form: Form { explanation: explanation.into(), inputs }, submit }
    }
}

#[async_trait]
impl Model for FormPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let blocks = vec![Block::Form(self.form.clone())];
        Ok(Page::new(&self.title, self.form.explanation.clone(), blocks).laid_out(Layout::Form))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Submit(typed) = intent else { return Ok(Step::Stay) };
        if typed.len() != self.form.inputs.len() {
            return Ok(Step::Stay);
        }
        (self.submit)(typed).await
    }
}

pub struct CopyPage {
    title: &'static str,
    copyable: Copyable,
    next: Option<Step>,
}

impl CopyPage {
    pub fn new(title: &'static str, explanation: impl Into<String>, text: String) -> Self {
        let copyable = Copyable { explanation: explanation.into(), text, ..Copyable::default() };
        Self { title, copyable, next: None }
    }

    /// For a secret of which only a hash is kept.
    pub fn shown_once(title: &'static str, explanation: impl Into<String>, text: String) -> Self {
        let mut page = Self::new(title, explanation, text);
        page.copyable.is_shown_once = true;
        page
    }

    /// Puts the text on the clipboard as it opens.
    pub fn copied(title: &'static str, text: String) -> Self {
        let explanation = "Paste this into your chat. If it was not copied, select it.";
        let mut page = Self::new(title, explanation, text);
        page.copyable.copies_at_once = true;
        page
    }

    pub fn qr_code(link: String) -> Self {
        let explanation = "Point a phone's camera at it, or open the link.";
        let mut page = Self::new("Join from a phone", explanation, link);
        page.copyable.is_qr_code = true;
        page
    }

    pub fn followed_by(self, next: Step) -> Self {
        Self { next: Some(next), ..self }
    }
}

#[async_trait]
impl Model for CopyPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let blocks = vec![Block::Copyable(self.copyable.clone())];
        let page = Page::new(self.title, self.copyable.explanation.clone(), blocks);
        let offers = self.next.iter().map(|_| Offer::primary("go on")).collect();
        Ok(Page { layout: Layout::Copy, offers, ..page })
    }

    fn leave(&mut self) -> Step {
        self.next.take().unwrap_or(Step::Back)
    }
}
