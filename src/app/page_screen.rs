//! Any page, as a screen.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    keys::KeysScreen,
    replay::ReplayScreen,
    screen::{Next, Screen, Step, open},
};
use crate::{
    base::Refusal,
    hub::Visitor,
    pages::{self, Model},
    render::terminal::{PageView, Reaction},
    rooms::ClientMode,
    ui::{Canvas, Controls, Hint, Press, keys::BACK},
};

struct PageScreen {
    visitor: Arc<Visitor>,
    model: Box<dyn Model>,
    view: PageView,
    /// Whether it has been viewed, but has not yet come to the top.
    is_new: bool,
}

/// Opens a page. One that cannot be viewed is refused, and the player stays where they are.
pub async fn show(visitor: &Arc<Visitor>, model: impl Model + 'static) -> Next {
    Box::pin(follow(visitor, pages::Step::Open(Box::new(model)))).await
}

async fn screen_of(
    visitor: &Arc<Visitor>,
    mut model: Box<dyn Model>,
) -> Result<Box<dyn Screen>, Refusal> {
    let view = PageView::new(model.view().await?);
    Ok(Box::new(PageScreen { visitor: visitor.clone(), model, view, is_new: true }))
}

async fn follow(visitor: &Arc<Visitor>, step: pages::Step) -> Next {
    Ok(match step {
        pages::Step::Stay => Step::Redraw,
        pages::Step::Say(text) => Step::Say(text),
        pages::Step::Open(model) => Step::Open(screen_of(visitor, model).await?),
        pages::Step::Replace(model) => Step::Replace(screen_of(visitor, model).await?),
        pages::Step::Back => Step::Back,
        pages::Step::Done(text) => Step::Done(text),
        pages::Step::Home(text) => Step::Home(Some(text)),
        pages::Step::Go(destination) => Step::Go(destination),
        pages::Step::GoAs(destination, nickname) => Step::Enter(
            visitor.play().join_as(destination, ClientMode::Screen, Some(nickname)).await?.into(),
        ),
        pages::Step::Replay(id) => return ReplayScreen::open(visitor, id).await,
        pages::Step::ChooseKeys => return open(KeysScreen::new(visitor.clone())),
    })
}

#[async_trait]
impl Screen for PageScreen {
    fn title(&self) -> String {
        self.view.page.title.clone()
    }

    fn status(&self) -> Option<String> {
        self.view.page.status.clone()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.view.draw(canvas, &self.visitor);
    }

    fn controls(&self) -> Controls {
        self.view.controls()
    }

    fn hints(&self) -> Vec<Hint> {
        self.view.hints()
    }

    fn way_out(&self) -> Hint {
        BACK.labelled(self.view.page.way_out.unwrap_or(BACK.label))
    }

    fn help(&self) -> String {
        self.view.help(&self.visitor)
    }

    fn has_text_to_copy(&self) -> bool {
        self.view.page.handout().is_some()
    }

    async fn press(&mut self, press: Press) -> Next {
        let next = match self.view.press(press) {
            Reaction::Redraw => return Ok(Step::Redraw),
            Reaction::Copy(text) => return Ok(Step::Copy(text)),
            Reaction::Leave => Ok(self.model.leave()),
            Reaction::Send(intent) => self.model.update(intent).await,
        };
        // Even what was refused may have changed something, as a setting does on a full disk.
        if matches!(next, Ok(pages::Step::Stay | pages::Step::Say(_)) | Err(_)) {
            self.view.replace(self.model.view().await?);
        }
        follow(&self.visitor, next?).await
    }

    fn paste(&mut self, text: &str) {
        self.view.paste(text);
    }

    async fn wait(&mut self) -> Next {
        self.model.changed().await;
        Ok(Step::Refresh)
    }

    async fn refresh(&mut self) -> Next {
        if !std::mem::take(&mut self.is_new) {
            self.view.replace(self.model.view().await?);
            return Ok(Step::Redraw);
        }
        let to_copy = self.view.page.handout().filter(|handout| handout.copies_at_once);
        Ok(to_copy.map_or(Step::Redraw, |handout| Step::Copy(handout.text.clone())))
    }
}
