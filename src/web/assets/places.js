// The address, and the browser's Back button. While there is a page to go back to, the history has
// one entry more, so that Back comes here and does not leave the arcade.

/** From the arcade's own root. */
function here() {
  const path = location.pathname.replace(/\/+$/, "");
  return path.slice(path.startsWith(`${base}/`) ? base.length : 0) + location.hash;
}

let canGoBack = false;
/** Whether the player has a match going on, even under a menu. */
let isInMatch = false;
let currentAddress = here();

/** @returns {Record<string, string>} Where the address leads. */
function destination() {
  const [, kind, name] = here().split(/[/#]/);
  const parameter = { j: "room", m: "replay", play: "place", tv: "display" }[kind];
  const watch = String(location.hash === "#watch");
  const hide_code = String(/hide-code/.test(location.hash + location.search));
  return parameter && name ? { [parameter]: decodeURIComponent(name), watch, hide_code } : {};
}

/** @param {State} state */
function followAddress({ address, can_go_back, is_playing, layout }) {
  isInMatch = is_playing || (isInMatch && layout === "list" && address === currentAddress);
  const isPublicReplay = address === currentAddress.replace("/m/", "/play/replay-");
  if (address !== null && !isPublicReplay) currentAddress = address;
  flags.toggle("tv", currentAddress.startsWith("/tv/"));
  // Someone who came for a public replay goes back to where they found it.
  canGoBack = can_go_back && !currentAddress.startsWith("/m/");
  if (canGoBack && !history.state?.isInner) {
    history.replaceState({}, "", `${base}/play`);
    history.pushState({ isInner: true }, "", base + currentAddress);
  } else if (currentAddress !== here() || (address && !history.state)) {
    history.replaceState(history.state ?? {}, "", base + currentAddress);
  }
}

function listenToBack() {
  let isReturning = false;
  // For a Back that gets past the entry below, as a long press or two quick ones do.
  addEventListener("beforeunload", (event) => {
    if (!isInMatch || !wire.isUp) return;
    wire.send("look_away");
    event.preventDefault();
    // Chrome before 119 goes by this alone.
    event.returnValue = true;
  });
  addEventListener("popstate", () => {
    // An entry with no state is an address that was edited by hand.
    if (history.state?.isInner ?? history.state === null) {
      history.replaceState({ isInner: canGoBack }, "", base + currentAddress);
      if (isReturning) goBack();
      isReturning = false;
      return;
    }
    if (!canGoBack) return history.back();
    // After a new entry that no gesture led to, Chrome's Back would skip the arcade altogether.
    isReturning = true;
    history.forward();
  });
}
