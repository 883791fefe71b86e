// Sounds, speech, notifications and the wake lock, and the player's choices about them.

/** @type {Record<string, number[]>} Each a run of notes, in hertz. */
const TUNES = {
  turn: [660, 880],
  call: [520],
  win: [523, 659, 784, 1047],
  mention: [988, 740],
  invitation: [587, 784, 587],
};
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | null} */
let audio = null;

/** @param {string} choice */
function isOn(choice) {
  return (recall("localStorage", choice) ?? (choice === "sound" ? "on" : "off")) === "on";
}

function showChoices() {
  for (const button of all("[data-choice]")) {
    button.setAttribute("aria-pressed", String(isOn(button.dataset.choice ?? "")));
  }
}

/** @param {string} tune */
function play(tune) {
  if (!audio || !isOn("sound")) return;
  for (const [at, hertz] of (TUNES[tune] ?? []).entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

/** @param {string} words */
function speak(words) {
  if (!isOn("speech") || !isOn("sound") || !window.speechSynthesis) return;
  // In a fast hall the newest call matters more than the end of the last.
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" }));
}

/** @param {{sound: string, words: string}} alert */
function callPlayer({ sound, words }) {
  play(sound);
  if (audio && isOn("sound")) navigator.vibrate?.(60);
  if (!document.hidden || !isOn("notifications")) return;
  try {
    new Notification("SSH Arcade", { body: words, tag: "arcade" }).onclick = () => window.focus();
  } catch {
    // Android allows these only from a service worker. The tab's title still says it.
  }
}

/** @param {string} choice */
async function toggle(choice) {
  let wanted = !isOn(choice);
  if (choice === "notifications" && wanted) {
    wanted = (await window.Notification?.requestPermission()) === "granted";
    if (!wanted) note("This browser does not allow notifications from here.");
  }
  remember("localStorage", choice, wanted ? "on" : "off");
  showChoices();
  if (choice === "sound") play("turn");
  // Safari speaks only once a tap has made it speak.
  if (choice === "speech") speak("Eyes down");
}

/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;
let wantsWakeLock = false;

/** @param {boolean} wanted */
function keepAwake(wanted = wantsWakeLock) {
  const old = wakeLock;
  wantsWakeLock = wanted;
  if (wanted && !document.hidden) {
    // A refusal is forgotten, so that the next tap asks again.
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => (wakeLock = null)) ?? null;
  } else {
    wakeLock = null;
    void old?.then((lock) => lock?.release());
  }
}

/** A browser allows sound, and Safari the wake lock, only during a tap or a key. */
function useGesture() {
  audio ??= window.AudioContext ? new AudioContext() : null;
  if (audio?.state !== "running") void audio?.resume();
  keepAwake();
}
