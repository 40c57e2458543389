// Sounds, made from oscillators as they are needed. They are off until the player turns them on,
// and the choice stays with the browser.

const STORED = "sound";
const VOLUME = 0.2;
// A note is [start in seconds, pitch in hertz, pitch at its end, length in seconds, waveform].
const SOUNDS = {
  move: [[0, 420, 170, 0.09, "triangle"]],
  capture: [[0, 220, 60, 0.22, "sawtooth"]],
  dice: [[0, 1300, 700, 0.03, "triangle"], [0.07, 1050, 600, 0.03, "triangle"], [0.12, 1450, 800, 0.03, "triangle"], [0.21, 900, 500, 0.04, "triangle"]],
  turn: [[0, 587, 587, 0.18, "sine"], [0.13, 880, 880, 0.3, "sine"]],
  won: [[0, 523, 523, 0.2, "triangle"], [0.14, 659, 659, 0.2, "triangle"], [0.28, 784, 784, 0.2, "triangle"], [0.42, 1047, 1047, 0.5, "triangle"]],
  ended: [[0, 440, 440, 0.3, "sine"], [0.22, 330, 330, 0.5, "sine"]],
};

const toggle = document.getElementById("sound");
const pending = new Set();
let audio = null;

const isOn = () => localStorage.getItem(STORED) === "on";

function ring([start, pitch, endPitch, length, type]) {
  const [from, until] = [audio.currentTime + start, audio.currentTime + start + length];
  const [voice, loudness] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
  voice.frequency.setValueAtTime(pitch, from).exponentialRampToValueAtTime(endPitch, until);
  loudness.gain.setValueAtTime(VOLUME, from).exponentialRampToValueAtTime(0.001, until);
  voice.connect(loudness).connect(audio.destination);
  voice.start(from);
  voice.stop(until);
}

/** Play one of `SOUNDS`, now or after some milliseconds. */
export function sound(name, delay = 0) {
  if (!audio || !isOn()) return;
  if (delay) pending.add(setTimeout(sound, delay, name));
  else SOUNDS[name].forEach(ring);
}

/** Drop the sounds that have yet to begin. */
export function hush() {
  pending.forEach(clearTimeout);
  pending.clear();
}

// A browser lets a page make sound only once the visitor has touched it.
function wake() {
  if (isOn()) (audio ??= new AudioContext()).resume();
}

const showChoice = () => toggle?.setAttribute("aria-checked", isOn());

toggle?.addEventListener("click", () => {
  localStorage.setItem(STORED, isOn() ? "off" : "on");
  showChoice();
  wake();
  sound("turn");
});
for (const touch of ["click", "keydown"]) document.addEventListener(touch, wake, { capture: true });
window.addEventListener("storage", showChoice);
showChoice();
