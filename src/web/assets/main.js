// Joins the connection to the page.

/** A screen reader has taken a line by then. Kept longer, it could outlast a host's strike. */
const TOLD_MS = 10000;
const BARRED =
  "No live connection: the arcade is full, or a proxy drops WebSockets. " +
  "Its host can run arcade doctor. Reconnecting…";
/** A tunnel service may have given the arcade another link, which a page cannot find by itself. */
const TIME_BEFORE_DOUBT_MS = 20000;
const MOVED_AS_STRANGER =
  "The link has changed while you were away. Sign in again, or ask for your place.";
const UNKNOWN_ADDRESS =
  "The arcade does not know this address as its own. " +
  "Its host should set public_url, or have the proxy pass Host on.";
const { version = "", known } = script.dataset;
const serversDialog = element("dialog", HTMLDialogElement);
const endedDialog = element("ended", HTMLDialogElement);

let hasBeenHere = false;
let hasLostInput = false;
let isToldOfCookies = false;
let doubtTimer = 0;
let doubtsLink = false;

/** @param {string} path */
function post(path) {
  return fetch(base + path, { method: "POST" }).catch(() => null);
}

/** @param {State} state */
function showState(state) {
  shown.page = state.page;
  hasBeenHere ||= state.address !== null;
  element("app", HTMLDivElement).dataset.layout = state.layout;
  document.title = `${state.is_own_turn ? "● Your turn · " : ""}${state.title} · SSH Arcade`;
  flags.toggle("still", !state.has_motion);
  Object.assign(keyboard, state);
  offerChat(state.longest_line);
  showChatDraft(state);
  flags.toggle("playing", state.is_playing);
  flags.toggle("shown-once", state.is_shown_once);
  keepAwake(state.is_playing);
  followAddress(state);
}

/**
 * @param {string} name
 * @param {string} html
 * @param {boolean} isNews Whether what is new in it has only just happened.
 */
function showRegion(name, html, isNews) {
  const region = element(name, HTMLElement);
  if (name === "lines") return followLines(() => morph(region, html));
  for (const added of morph(region, html).filter(() => isNews)) {
    if (added.hasAttribute("data-sound")) play(added.getAttribute("data-sound") ?? "");
    if (added.hasAttribute("data-speak")) speak(added.getAttribute("data-speak") ?? "");
    focusNewField(added);
  }
  if (name === "notice") {
    region.classList.remove("dismissed", "opened");
    flags.toggle("has-toast", all(".toast", region).length > 0);
  }
  if (region === serversDialog && Boolean(html) !== serversDialog.open) {
    if (html) serversDialog.showModal();
    else serversDialog.close();
  }
}

/** @param {Cue} cue */
function followCue(cue) {
  if (cue === "open_chat") return showChat(true);
  if ("alert" in cue) return callPlayer(cue.alert);
  if ("copy" in cue) return void copy();
  if ("said" in cue) return settleLine(cue.said);
  if ("taken" in cue) return settleMove(cue.taken);
  const line = Object.assign(document.createElement("p"), { textContent: cue.tell });
  element("told", HTMLDivElement).append(line);
  setTimeout(() => line.remove(), TOLD_MS);
}

/**
 * @param {string} why
 * @param {boolean} hasSignedOut
 */
function end(why, hasSignedOut) {
  wire.close();
  clearTimeout(doubtTimer);
  keepAwake(false);
  element("why", HTMLHeadingElement).textContent = why;
  if (hasSignedOut) drafts.forEach((draft) => draft.forget());
  const forgotten = hasSignedOut ? post("/sign-out") : Promise.resolve();
  endedDialog.onclose = () => {
    void forgotten.then(() => (hasSignedOut ? location.assign(`${base}/play`) : wire.open()));
  };
  endedDialog.showModal();
}

/** @param {Frame} frame */
function follow(frame) {
  if (frame.reload) {
    wire.close();
    return location.reload();
  }
  if (frame.move_to && frame.ticket) {
    wire.close(COMING_BACK);
    storeDrafts();
    note("Moving to the arcade's new link…", true);
    return moveToLink(frame.move_to, { ticket: frame.ticket, tab, address: here() });
  }
  if (frame.end !== undefined) return end(frame.end, frame.has_signed_out ?? false);
  if (frame.is_forgetful && !isToldOfCookies) {
    isToldOfCookies = true;
    note("This browser keeps no cookies, so you are a guest for this visit only.");
  }
  const isBack = flags.contains("cut-off") && frame.state !== undefined;
  if (isBack) {
    flags.remove("cut-off");
    clearTimeout(doubtTimer);
    doubtsLink = false;
    note(hasLostInput ? "Connected again. Check whether your last move arrived." : "");
    hasLostInput = false;
  }
  const isNewPage = frame.state !== undefined && frame.state.page !== shown.page;
  if (frame.state) showState(frame.state);
  shown.moment = frame.moment ?? shown.moment;
  if (!frame.regions && !frame.marks && !frame.cues) return;

  clearTaken();
  for (const [name, html] of frame.regions ?? []) showRegion(name, html, !isNewPage && !isBack);
  if (frame.marks) showMarks(frame.marks);
  showMoveDraft(shown.moment);
  // The same button may now make another move.
  if (frame.moment !== undefined) all('button[name="move"]').forEach(guard);
  const hasPad = document.getElementById("pad") !== null;
  // A game that is steered needs all of a phone's screen. The chat's draft is kept.
  if (hasPad && !flags.contains("steering") && chatButton.offsetParent) showChat(false);
  flags.toggle("steering", hasPad);
  flags.toggle("empty-aside", all("#lines > *, #people > *").length === 0);
  if (isNewPage) {
    stage.scrollTop = 0;
    dropQuestion();
  }
  fitKeyboard();
  fitTiles();
  followForecast();
  settleTurn();
  if (frame.regions?.some(([name]) => name === "page")) showCurrentTabs();
  showClocks();
  showChoices();
  followCursor(isNewPage);
  frame.cues?.forEach(followCue);
  sendEarlyTap();
}

function tellOfLoss() {
  if (wire.isBarred) return note(BARRED, true);
  if (!doubtsLink) return note("No connection. Reconnecting…", true);
  const { room } = destination();
  const advice = room
    ? `The link may have changed: ask for the new one, and join room ${room} there.`
    : "The link may have changed: ask for the new one.";
  note(`Still reconnecting. ${advice}`, true);
}

/** @param {boolean} hasLost Whether something that the player did may not have arrived. */
function noteLoss(hasLost) {
  hasLostInput ||= hasLost;
  if (!flags.contains("cut-off")) {
    doubtTimer = window.setTimeout(() => {
      doubtsLink = true;
      tellOfLoss();
    }, TIME_BEFORE_DOUBT_MS);
  }
  flags.add("cut-off");
  clearTaken();
  settleLine(false);
  forgetMoves();
  tellOfLoss();
}

function listenToBrowser() {
  document.addEventListener("visibilitychange", () => {
    keepAwake();
    storeDrafts();
    storeTab(document.hidden && flags.contains("shown-once"));
    if (document.hidden) wire.send("look_away");
    else wire.probe();
  });
  addEventListener("online", () => wire.probe());
  // A page in the back/forward cache would otherwise keep its seat, and its snake would run on.
  addEventListener("pagehide", () => {
    const isShownOnce = flags.contains("shown-once");
    wire.close(isShownOnce ? COMING_BACK : undefined);
    storeTab(isShownOnce);
    storeDrafts();
  });
  addEventListener("pageshow", (event) => event.persisted && wire.open());
}

async function connect() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const caller = { tab, version, zone, language: navigator.language };
  wire.parameters = () => ({ ...destination(), again: String(hasBeenHere), ...caller });
  wire.onFrame = follow;
  wire.onLoss = noteLoss;
  // The socket must carry the cookie, so a newcomer waits for it. For others this only renews it.
  const opensAtOnce = hasBeenHere;
  if (opensAtOnce) wire.open();
  const answer = await post("/cookie");
  if (answer?.status === 403) end(UNKNOWN_ADDRESS, false);
  else if (!opensAtOnce) wire.open();
}

void move.then((movedTab) => {
  // Going back shows the page as it was first sent, whoever the browser has since become.
  hasBeenHere = known !== undefined || history.state !== null || movedTab !== null;
  numberTab(movedTab);
  drafts.forEach((draft) => draft.restore());
  listenToTaps();
  listenToBoard();
  listenToKeys();
  listenToChat();
  listenToBack();
  listenToBrowser();
  serversDialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    sendAction("back");
  });
  watchLayout();
  showChoices();
  showChat(false);
  followCursor(true);
  if (hasMoved && movedTab === null && known === undefined) {
    note(MOVED_AS_STRANGER, true);
    addEventListener("click", () => note(""), { once: true });
  }
  return connect();
});
