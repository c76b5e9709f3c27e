import { settings } from "../lib/settings.js";

/** Each sound is a few notes in hertz, a tenth of a second apart. */
const TUNES = {
  card: [196],
  turn: [587, 880],
  full: [523, 659, 784],
  said: [740],
  win: [523, 659, 784, 1047, 1319],
};

/** @type {AudioContext | undefined} */
let audio;

function wake() {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

// Browsers allow sound only once the player has touched the page. A drag ends without a click.
for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, wake, true);

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!settings.sound || audio?.state !== "running") return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index / 10;
    const end = start + (name === "card" ? 0.07 : 0.4);
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.1, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
