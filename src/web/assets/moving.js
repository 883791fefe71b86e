// Takes the page to the arcade's new link, as the same player. `web/moves.rs` is the other end.
// What it carries goes after the #, which no browser sends to a server.

/**
 * @typedef {{ticket: string, tab: string, address: string,
 *   drafts?: Record<string, string>, choices?: Record<string, string>}} Luggage
 */

const MOVING = "#moving=";

/**
 * @param {string} link
 * @param {Luggage} luggage
 */
function moveToLink(link, luggage) {
  try {
    [luggage.drafts, luggage.choices] = [{ ...sessionStorage }, { ...localStorage }];
  } catch {
    // The browser refuses storage, so it has none to bring.
  }
  // A room's own address would ask for a nickname while the cookie is on its way.
  location.replace(`${link}/play/moving${MOVING}${encodeURIComponent(JSON.stringify(luggage))}`);
}

/** @returns {Promise<string | null>} The tab's number, if its ticket was good. */
async function finishMove() {
  const packed = location.hash.slice(MOVING.length);
  history.replaceState(null, "", `${base}/play`);
  /** @type {Luggage} */
  const luggage = JSON.parse(decodeURIComponent(packed));
  history.replaceState(null, "", base + luggage.address);
  const headers = { "arcade-ticket": luggage.ticket };
  const answer = await fetch(`${base}/cookie`, { method: "POST", headers });
  if (!answer.ok) return null;
  const { drafts = {}, choices = {} } = luggage;
  for (const [name, value] of Object.entries(drafts)) remember("sessionStorage", name, value);
  for (const [name, value] of Object.entries(choices)) remember("localStorage", name, value);
  return luggage.tab;
}

const hasMoved = location.hash.startsWith(MOVING);
/** The address is put right at once, since later files read it. Storage is filled later. */
const move = hasMoved ? finishMove().catch(() => null) : Promise.resolve(null);
