import { settings } from "../state/storage.js";
import { calm } from "./motion.js";

/** Each has a rustle of paper [hertz, seconds], and notes in semitones above C, `beat` seconds apart. @type {Record<string, {paper?: number[], notes: number[], beat?: number, ring?: number, level?: number, buzz?: number[]}>} */
const SOUNDS = {
  card: { paper: [2600, 0.06], notes: [-17], ring: 0.07 },
  discard: { paper: [1000, 0.16], notes: [-22], ring: 0.12 },
  stock: { paper: [2600, 0.06], notes: [0, 4, 7], beat: 0.06, buzz: [25] },
  rival: { paper: [2600, 0.06], notes: [-12, -5], ring: 0.3, level: 0.09 },
  full: { paper: [1700, 0.5], notes: [-5, 0, 2, 7, 12], beat: 0.045, level: 0.07 },
  turn: { notes: [2, 7], beat: 0.14, buzz: [40] },
  said: { notes: [14, 11], ring: 0.12, level: 0.08 },
  win: { notes: [-5, 0, 4, 7, 4, 7, 12, 16], beat: 0.11, ring: 1.2, buzz: [50, 60, 50, 60, 140] },
  end: { notes: [4, 2, -5, 0], beat: 0.22, ring: 1, level: 0.08 },
};

/** @type {AudioContext | undefined} */
let audio;
let touched = false;
/** @type {Record<string, number>} */
const last = {};

/** @param {Event} event */
function wake({ type }) {
  touched ||= type === "pointerup";
  if (!settings.sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

// Browsers allow sound only once the player has touched the page. A drag ends without a click.
for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, wake, true);

/**
 * @param {"turn" | "said" | "win" | "end" | "card" | "discard" | "stock" | "rival" | "full"} name
 * @param {number} delay in milliseconds @param {number} rise in semitones
 */
export function sound(name, delay = 0, rise = 0, felt = true) {
  const { paper, notes, beat = 0.08, ring = 0.6, level = 0.13, buzz } = SOUNDS[name];
  const context = audio;
  if (!settings.sound) return;
  if (buzz && felt && touched && !calm.matches) navigator.vibrate?.(buzz);
  if (context?.state !== "running") return;
  const now = context.currentTime + delay / 1000;
  // A burst of instant moves would add up to a bang.
  if (Math.abs(now - last[name]) < 0.05) return;
  last[name] = now;

  /** @param {AudioScheduledSourceNode} source @param {number} start @param {number} length @param {number} peak @param {AudioNode} output */
  const strike = (source, start, length, peak, output = source) => {
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(peak, start + (source === output ? 0.004 : length / 8))
      .exponentialRampToValueAtTime(0.001, start + length);
    output.connect(volume).connect(context.destination);
    source.start(start);
    source.stop(start + length);
  };
  if (paper) {
    const buffer = context.createBuffer(1, 24000, 48000);
    buffer.getChannelData(0).set(Array.from({ length: 24000 }, () => Math.random() * 2 - 1));
    const noise = new AudioBufferSourceNode(context, { buffer, playbackRate: 0.9 + Math.random() / 5 });
    const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: paper[0] });
    strike(noise, now, paper[1], 0.3, noise.connect(filter));
  }
  notes.forEach((note, index) => {
    // Overtones that die first make a wooden bar of a sine.
    for (const part of [1, 2, 4]) {
      const frequency = 523 * part * 2 ** ((note + rise) / 12);
      strike(new OscillatorNode(context, { frequency }), now + index * beat, ring / part, level / part);
    }
  });
}
