// The number under which the server keeps this tab's visit. A reload draws another and starts
// afresh, unless that would lose a code that is shown once.

let tab = "";

function drawNumber() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string | null} movedTab The number that it had at the link from which it has moved. */
function numberTab(movedTab) {
  const [path, stored] = JSON.parse(recall("sessionStorage", "tab") || "[]");
  tab = path === location.pathname ? stored : (movedTab ?? drawNumber());
  storeTab(false);
}

/**
 * It is stored only while the page is out of sight, or a copy of the tab would fight for the visit.
 * @param {boolean} isWanted Whether the next page at this address is to carry on this visit.
 */
function storeTab(isWanted) {
  remember("sessionStorage", "tab", isWanted ? JSON.stringify([location.pathname, tab]) : "");
}
