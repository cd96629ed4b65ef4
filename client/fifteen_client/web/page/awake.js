// Keeps the screen on while this player is in a game, unless they have turned that off.
//
// A page on plain http may not ask for a wake lock, but no phone locks while a video plays. So this
// plays one: a single clear pixel, with a silent sound track.

import { make } from "./dom.js";
import { recall, remember } from "./memory.js";

const REPAINT_MS = 1000; // a video that never changes counts as stalled

const canvas = make("canvas", "");
canvas.width = 1;
canvas.height = 1;

let isPlaying = false;
/** @type {HTMLVideoElement | null} */
let video = null;
let repainting = 0;

export function isSwitchedOn() {
  return !recall("mayLock");
}

export function flipSwitch() {
  remember("mayLock", isSwitchedOn() ? "yes" : "");
}

/** @param {boolean} isInGame */
export function keepScreenOn(isInGame) {
  if (isPlaying === isInGame) return;
  isPlaying = isInGame;
  if (video || navigator.userActivation?.hasBeenActive) updateVideo();
}

/** Play or pause the video, as is wanted now. */
function updateVideo() {
  const isWanted = isPlaying && isSwitchedOn() && !document.hidden;
  if (isWanted) video ??= makeVideo();
  if (!video) return;
  const isRunning = !video.paused;
  if (isRunning === isWanted) return;
  clearInterval(repainting);
  if (isWanted) {
    repainting = setInterval(repaint, REPAINT_MS);
    video.play().catch(() => {}); // refused outside a tap, so the next tap tries again
    repaint();
  } else {
    video.pause();
  }
}

function repaint() {
  canvas.getContext("2d")?.clearRect(0, 0, 1, 1);
  canvas.getContext("2d")?.fillRect(0, 0, 1, 1);
}

function makeVideo() {
  const stream = canvas.captureStream();
  const silence = new AudioContext().createMediaStreamDestination();
  stream.addTrack(silence.stream.getAudioTracks()[0]);
  const element = make("video", "");
  element.id = "awake";
  element.playsInline = true;
  element.srcObject = stream;
  // Safari stays on only for a video that is not muted. "ambient" lets the phone's music play on.
  const session = /** @type {{audioSession?: {type: string}}} */ (navigator).audioSession;
  if (session) session.type = "ambient";
  element.muted = !session;
  element.ariaHidden = "true";
  document.body.append(element);
  return element;
}

addEventListener("click", updateVideo);
document.addEventListener("visibilitychange", () => {
  if (video) updateVideo();
});
