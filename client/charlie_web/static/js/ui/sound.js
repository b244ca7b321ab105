/** The table's sounds, synthesised so that there is nothing to download. */
import { preferences } from "../net/preferences.js";

/** @typedef {(audio: AudioContext) => void} Voice */

/** A struck note. @param {number} hertz @param {number} after seconds @returns {Voice} */
const note =
  (hertz, after, seconds = 0.3, volume = 0.09) =>
  (audio) => {
    const source = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    strike(audio, source, source, after, seconds, volume);
  };

/** Filtered noise, as of card on cloth. @param {number} hertz @param {number} after @returns {Voice} */
const brush =
  (hertz, after, seconds = 0.11, volume = 0.25) =>
  (audio) => {
    const { sampleRate } = audio;
    const buffer = audio.createBuffer(1, Math.ceil(sampleRate * seconds), sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
      0,
    );
    const source = new AudioBufferSourceNode(audio, { buffer });
    const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz });
    strike(audio, source, source.connect(filter), after, seconds, volume);
  };

/**
 * @param {AudioContext} audio @param {AudioScheduledSourceNode} source @param {AudioNode} output
 * @param {number} after @param {number} seconds @param {number} volume
 */
function strike(audio, source, output, after, seconds, volume) {
  const start = audio.currentTime + after;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

const SOUNDS = {
  card: [brush(2600, 0)],
  flip: [brush(1500, 0, 0.06), brush(3200, 0.08, 0.05)],
  chip: [note(2500, 0, 0.04), brush(5200, 0, 0.03), note(3100, 0.05, 0.04, 0.05)],
  shuffle: Array.from({ length: 16 }, (_, index) => brush(1800 + index * 90, index * 0.05, 0.05)),
  turn: [note(880, 0, 0.25, 0.04)],
  win: [note(659, 0), note(988, 0.1, 0.45)],
  lose: [note(220, 0, 0.25), note(175, 0.12, 0.35)],
  fanfare: [523, 659, 784, 1047, 1319].map((hertz, index) => note(hertz, index * 0.08, 0.6)),
};
/** @typedef {keyof typeof SOUNDS} Sound */

/** Events shown at once would otherwise pile one sound on itself. */
const LEAST_GAP_MS = 70;
/** @type {Map<Sound, number>} */
const lastPlayed = new Map();
/** @type {AudioContext | undefined} */
let context;

export const isMuted = () => preferences.get("muted", /** @type {boolean} */ (false));
export const toggleMute = () => preferences.set("muted", !isMuted());

/** @param {Sound} sound */
export function playSound(sound) {
  // Browsers allow no sound before the first click or key.
  if (isMuted() || navigator.userActivation?.hasBeenActive === false) return;
  const now = performance.now();
  if (now - (lastPlayed.get(sound) ?? -Infinity) < LEAST_GAP_MS) return;
  lastPlayed.set(sound, now);
  try {
    context ??= new AudioContext();
    if (context.state === "suspended") context.resume().catch(() => {});
    for (const voice of SOUNDS[sound]) voice(context);
  } catch {
    // The game goes on without an audio device.
  }
}
