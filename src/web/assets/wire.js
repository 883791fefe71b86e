// The connection, which mends itself. `app/live.rs` and `term/message.rs` are the other end.

/**
 * @typedef {{page: number, title: string, address: string | null, layout: string,
 *   can_go_back: boolean, keys: string[] | null, press_keys: string[], talk_key: string,
 *   longest_line: number, is_playing: boolean, is_own_turn: boolean, has_motion: boolean,
 *   is_shown_once: boolean, steering_keys: Record<string, string>}} State
 * @typedef {{alert: {sound: string, words: string}} | {copy: string} | {tell: string}
 *   | {said: boolean} | {taken: boolean} | "open_chat"} Cue
 * @typedef {{regions?: [string, string][], marks?: [number, string], moment?: string,
 *   state?: State, cues?: Cue[], move_to?: string, ticket?: string,
 *   end?: string, has_signed_out?: boolean, reload?: boolean, is_forgetful?: boolean}} Frame
 * @typedef {{page: number, name: string, value: string, seen: string}} Tap
 * @typedef {{key: {key: string, row: string | null, focus: Tap | null}} | {tap: Tap}
 *   | {say: string} | {submit: {page: number, typed: string[]}}
 *   | {line: {text: string, seen: string}} | "look_away" | "ping"
 *   | {draft: {text: string, seen: string}}} Message
 */

const LONGEST_WAIT_MS = 5000;
/** A drop of under ten seconds costs a player nothing, so little of that may go on waiting. */
const SHORT_DROP_MS = 12000;
const WAIT_IN_SHORT_DROP_MS = 500;
/** Not every message is answered, so after this long the server is asked outright. */
const TIME_BEFORE_ASKING_MS = 2000;
const TIME_TO_ANSWER_MS = 5000;
/** The server says something every 25 seconds. */
const LONGEST_SILENCE_MS = 30000;
/** Tells the server to keep the visit. */
const COMING_BACK = 4000;

/**
 * JSON cannot carry half of a surrogate pair, which a field that is cut short can hold.
 * @param {string} _
 * @param {unknown} value
 */
function wellFormed(_, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

class Wire {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #hasWorked = false;
  /** When it last stopped working. */
  #lostAt = 0;
  /** Whether it is down, and has not been closed on purpose. */
  #isMending = false;
  #timer = 0;
  #isAsking = false;
  /** Whether something was sent since the server was last heard. */
  #isUnanswered = false;
  isUp = false;
  /** @type {() => Record<string, string>} Where to go, asked at each attempt. */
  parameters = () => ({});
  /** @type {(frame: Frame) => void} */
  onFrame = () => {};
  /** @type {(hasLostInput: boolean) => void} */
  onLoss = () => {};

  /** Whether it has been tried several times, and has never worked. */
  get isBarred() {
    return !this.#hasWorked && this.#failures >= 3;
  }

  open() {
    this.#hangUp(COMING_BACK);
    const address = `${location.origin.replace("http", "ws")}${base}/ws`;
    const socket = new WebSocket(`${address}?${new URLSearchParams(this.parameters())}`);
    this.#socket = socket;
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.isUp = this.#hasWorked = true;
      this.#isAsking = this.#isUnanswered = this.#isMending = false;
      this.#after(LONGEST_SILENCE_MS, () => this.probe());
      this.onFrame(JSON.parse(event.data));
    };
    socket.onclose = () => this.#retry();
    this.#after(2 * TIME_TO_ANSWER_MS, () => this.#retry());
  }

  /** @param {number} code */
  close(code = 1000) {
    this.#isMending = false;
    this.#hangUp(code);
  }

  /** @param {number} code */
  #hangUp(code) {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close(code);
    this.#socket = null;
    this.isUp = this.#isAsking = false;
  }

  /**
   * Nothing is kept for later, when it could mean something else.
   * @param {Message} message
   * @returns {boolean} Whether it went.
   */
  send(message) {
    if (!this.isUp) return false;
    this.#socket?.send(JSON.stringify(message, wellFormed));
    if (!this.#isUnanswered && !this.#isAsking) {
      this.#after(TIME_BEFORE_ASKING_MS, () => this.probe());
    }
    this.#isUnanswered = true;
    return true;
  }

  /** A dead connection looks open, so it is made to answer. One that is down is tried at once. */
  probe() {
    if (this.#isMending) return this.open();
    if (!this.isUp || this.#isAsking) return;
    this.#isAsking = true;
    this.#socket?.send('"ping"');
    this.#after(TIME_TO_ANSWER_MS, () => this.#retry());
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then In place of whatever was to happen.
   */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(then, milliseconds);
  }

  #retry() {
    if (this.isUp) this.#lostAt = Date.now();
    this.#isMending = true;
    this.#hangUp(COMING_BACK);
    this.onLoss(this.#isUnanswered);
    const isShort = Date.now() - this.#lostAt < SHORT_DROP_MS;
    const longest = isShort ? WAIT_IN_SHORT_DROP_MS : LONGEST_WAIT_MS;
    // Spread out, so that a restarted server is not met by everyone at once.
    const wait = Math.min(250 * 2 ** this.#failures++, longest) * (0.5 + Math.random());
    this.#after(wait, () => this.open());
  }
}

const wire = new Wire();
