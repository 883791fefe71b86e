// The chat. Its field is part of the shell, so that nothing but the player ever changes it.

const speech = element("speech", HTMLInputElement);
const chatButton = element("chat", HTMLButtonElement);
const chatLines = element("lines", HTMLDivElement);
/** The last line that was sent, until the server has said it. */
let unsaid = "";

/** @param {boolean} isOpen */
function showChat(isOpen) {
  flags.toggle("chatting", isOpen);
  chatButton.setAttribute("aria-expanded", String(isOpen));
  chatButton.classList.remove("unread");
  chatLines.tabIndex = isOpen || !chatButton.offsetParent ? 0 : -1;
  chatLines.scrollTop = chatLines.scrollHeight;
  if (isOpen) speech.focus();
  else if (document.activeElement === speech) stage.focus();
}

/**
 * A line that was refused or lost goes back in the field, unless another has been begun.
 * @param {boolean} isSaid
 */
function settleLine(isSaid) {
  if (!isSaid && speech.value === "") speech.value = unsaid;
  unsaid = "";
}

/** @param {() => void} change Changes the lines. */
function followLines(change) {
  const { scrollHeight, scrollTop, clientHeight } = chatLines;
  const wasAtEnd = scrollHeight - scrollTop - clientHeight < 40;
  change();
  if (wasAtEnd) chatLines.scrollTop = chatLines.scrollHeight;
  const last = chatLines.lastElementChild?.cloneNode(true).childNodes ?? ["Say something"];
  element("latest", HTMLSpanElement).replaceChildren(...last);
  chatButton.classList.toggle("unread", chatLines.hasChildNodes() && !flags.contains("chatting"));
}

/** @param {number} longest In characters, or 0 on a page with no chat. */
function offerChat(longest) {
  flags.toggle("has-chat", longest > 0);
  // A field counts an emoji as two, and the server says if it has had to cut a line.
  if (longest > 0) speech.maxLength = 2 * longest;
}

function listenToChat() {
  chatButton.onclick = () => showChat(!flags.contains("chatting"));
  speech.onfocus = () => wire.send("look_away");
  element("say", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    if (speech.value.trim() === "") return showChat(false);
    if (!wire.send({ say: speech.value })) return;
    unsaid = speech.value;
    speech.value = "";
  };
}
