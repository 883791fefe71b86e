// The address, and the browser's Back button. While there is a page to go back to, the history has
// one entry more, so that Back comes here and does not leave the arcade.

let canGoBack = false;
let currentAddress = location.pathname + location.hash;

/** @returns {Record<string, string>} Where the address leads. */
export function destination() {
  const [, kind, name] = location.pathname.split("/");
  const parameter = { j: "room", m: "replay", play: "place" }[kind];
  const watch = String(location.hash === "#watch");
  return parameter && name ? { [parameter]: decodeURIComponent(name), watch } : {};
}

/** @param {import("./wire.js").State} state */
export function followAddress({ address, can_go_back }) {
  const isPublicReplay = address === currentAddress.replace("/m/", "/play/replay-");
  if (address !== null && !isPublicReplay) currentAddress = address;
  // Someone who came for a public replay goes back to where they found it.
  canGoBack = can_go_back && !currentAddress.startsWith("/m/");
  if (canGoBack && !history.state?.isInner) {
    history.replaceState({}, "", "/play");
    history.pushState({ isInner: true }, "", currentAddress);
  } else if (currentAddress !== location.pathname + location.hash || (address && !history.state)) {
    history.replaceState(history.state ?? {}, "", currentAddress);
  }
}

/** @param {() => void} onBack */
export function listenToBack(onBack) {
  addEventListener("popstate", () => {
    if (history.state?.isInner) return history.replaceState(history.state, "", currentAddress);
    if (!canGoBack) return history.back();
    history.pushState({ isInner: true }, "", currentAddress);
    onBack();
  });
}
