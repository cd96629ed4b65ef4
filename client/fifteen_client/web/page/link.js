// Keeps the page in touch with its seat, through screen locks, lost networks and a host's restart.
// `fifteen/guests/web/tabs.py` has the messages.

import { savedSeat, saveSeat } from "./saved-seat.js";
import { openWire, Refused } from "./wire.js";

const RETRY_MS = [0, 250, 500, 1000, 2000]; // after each failure in a row
const FAILURES_TO_BE_OFFLINE = 2;
const TAP_LIFETIME_MS = 8000; // a tap that arrived later than this would surprise its maker
const NO_ANSWER = "The host does not answer: check that you are on its Wi-Fi.";
const TOO_LONG = "That name or password is far too long.";

/**
 * @typedef {{stage: "connecting"}
 *   | {stage: "ask", name: string, needsPassword: boolean, problem: string}
 *   | {stage: "playing", view: any, isOnline: boolean}
 *   | {stage: "gone", lines: string[]}} State
 */

/**
 * Starts talking to the host, and reports each change.
 * @param {(state: State) => void} onState
 */
export function connect(onState) {
  /** @type {State} */
  let state = { stage: "connecting" };
  /** @type {import("./wire.js").Wire | null} */
  let wire = null;
  let interruption = new AbortController(); // ends the current request or wait
  /** @type {"typed" | "again" | null} */
  let joining = null; // why the next request is a join, if it is
  let password = ""; // never stored
  let needsPassword = false;
  let lastView = -1;
  let tapCount = 0;
  let taps = Promise.resolve(); // each waits for the one before, so that they arrive in order

  /** @param {State} next */
  function show(next) {
    state = next;
    queueMicrotask(() => onState(next)); // so that a fault in drawing does not stop the polling
  }

  /** @param {string} problem */
  function ask(problem) {
    password = "";
    saveSeat({ isPlaying: false });
    show({ stage: "ask", name: savedSeat().name, needsPassword, problem });
  }

  async function run() {
    for (let failures = 0; ; ) {
      const { signal } = (interruption = new AbortController());
      if (!joining && (state.stage === "ask" || state.stage === "gone")) {
        await pause(null, signal);
        continue;
      }
      try {
        await exchange(signal);
        failures = 0;
      } catch (error) {
        if (signal.aborted) continue;
        // A host that does not know this page is back all the same, so there is no need to wait.
        failures = error instanceof Refused && error.isUnknownPage ? 1 : failures + 1;
        noteFailure(error, failures);
        await pause(RETRY_MS[Math.min(failures, RETRY_MS.length) - 1], signal);
      }
    }
  }

  /** @param {AbortSignal} signal */
  async function exchange(signal) {
    wire ??= await openWire(signal);
    const { secret, name, watch, isPlaying } = savedSeat();
    const wasJoining = joining;
    // After a spell offline, any view will do to show that the host is back.
    const after = state.stage === "playing" && state.isOnline ? lastView : -1;
    const join = { type: "join", secret, name, password, watch };
    const reply = await wire(joining ? join : { type: "poll", after }, signal);
    joining = null;
    if (reply.stage === "playing") {
      if (state.stage !== "playing") saveSeat({ isPlaying: true });
      if (wasJoining || reply.view.number !== after) {
        show({ stage: "playing", view: reply.view, isOnline: true });
      }
      lastView = reply.view.number;
    } else if (reply.stage === "gone") {
      saveSeat({ isPlaying: false });
      show({ stage: "gone", lines: reply.lines });
    } else if (reply.stage === "ask") {
      needsPassword = reply.needsPassword;
      if (isPlaying && !wasJoining && !reply.problem) joining = "again";
      else ask(reply.problem);
    } else {
      lastView = -1; // a new client is starting, and numbers its views afresh
      if (state.stage !== "playing") show({ stage: "connecting" });
    }
  }

  /**
   * @param {unknown} error
   * @param {number} failures
   */
  function noteFailure(error, failures) {
    const refusal = error instanceof Refused ? error : null;
    if (refusal?.isUnknownPage) {
      wire = null;
    } else if (joining === "typed" && (refusal?.isTooLarge || failures > FAILURES_TO_BE_OFFLINE)) {
      joining = null;
      ask(refusal?.isTooLarge ? TOO_LONG : NO_ANSWER);
    } else if (state.stage === "playing" && state.isOnline && failures >= FAILURES_TO_BE_OFFLINE) {
      show({ ...state, isOnline: false });
    }
  }

  /**
   * @param {object} tap
   * @param {number} expires
   */
  async function deliver(tap, expires) {
    const message = { type: "tap", serial: ++tapCount, tap };
    while (wire && Date.now() < expires) {
      try {
        return void (await wire(message));
      } catch (error) {
        if (error instanceof Refused && (error.isUnknownPage || error.isTooLarge)) return;
        await pause(RETRY_MS[2]);
      }
    }
  }

  // A request from before a screen lock may never be answered, so begin a new one.
  const wake = () => document.hidden || interruption.abort();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", () => interruption.abort());
  show(state);
  run();

  return {
    /** @param {{name: string, password?: string, watch?: boolean}} who */
    join(who) {
      saveSeat({ name: who.name, watch: Boolean(who.watch) });
      password = who.password || password;
      joining = "typed";
      interruption.abort();
    },

    /** @param {object} tap */
    tap(tap) {
      const expires = Date.now() + TAP_LIFETIME_MS;
      taps = taps.then(() => deliver(tap, expires));
    },
  };
}

/**
 * Waits for this long, or with null for ever, unless the signal comes first.
 * @param {number | null} milliseconds
 * @param {AbortSignal} [signal]
 */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    if (milliseconds !== null) setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve);
  });
}
