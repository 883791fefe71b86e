// What has been typed in the chat or on a board, and not yet sent. It outlasts other pages and a
// reload, in this tab alone. No form is kept, so no password or code is.

class Draft {
  #name;
  /** Where it was typed. It comes back nowhere else. */
  #place = "";
  /** @type {{value: string}} Its field, which holds the text even once it is off the page. */
  #holder = { value: "" };

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  restore() {
    const stored = recall("sessionStorage", this.#name);
    if (stored) [this.#place, this.#holder.value] = JSON.parse(stored);
  }

  /**
   * @param {HTMLInputElement} field
   * @param {string} place
   */
  showIn(field, place) {
    if (place !== this.#place) field.value = "";
    else if (field !== this.#holder) field.value = this.#holder.value;
    [this.#holder, this.#place] = [field, place];
  }

  forget() {
    this.#holder.value = "";
  }

  store() {
    remember("sessionStorage", this.#name, JSON.stringify([this.#place, this.#holder.value]));
  }
}

const chatDraft = new Draft("chat");
const moveDraft = new Draft("move");
const drafts = [chatDraft, moveDraft];

/** @param {State} state */
function showChatDraft({ address, longest_line }) {
  const place = address?.match(/^\/j\/\w+/)?.[0] ?? "lobby";
  if (longest_line > 0) chatDraft.showIn(speech, place);
}

/** @param {string} moment The board's stamp, which names its match and its step. */
function showMoveDraft(moment) {
  const [field] = all(".move-line input");
  if (field instanceof HTMLInputElement) moveDraft.showIn(field, moment);
}

/** A phone may drop a hidden page without another word, so this is done as it is hidden too. */
function storeDrafts() {
  for (const draft of drafts) draft.store();
}
