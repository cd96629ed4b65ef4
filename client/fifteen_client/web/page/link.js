// Keeps the page in touch with its seat, through screen locks, lost networks and a host's restart.
// `fifteen/guests/web/tabs.py` has the messages.

import { identity, newSecret, saveIdentity } from "./identity.js";
import { language, say } from "./language.js";
import { openWire, Refused } from "./wire.js";

const RETRY_MS = [0, 250, 500, 1000, 2000]; // after each failure in a row
const FAILURES_TO_BE_OFFLINE = 2;
const TAP_LIFETIME_MS = 4000; // a tap that arrived later than this would surprise its maker
const WATCHING = "#watch"; // in the address, so that a reload of this tab alone watches again
const page = document.documentElement.dataset.version; // so that the host can tell an old one

/**
 * @typedef {{stage: "connecting"}
 *   | {stage: "ask", name: string, needsPassword: boolean, problem: string}
 *   | {stage: "claim", text: string, offers: Offer[], isOpen: boolean}
 *   | {stage: "playing", view: any, isOnline: boolean}
 *   | {stage: "gone", lines: string[]}} State
 * @typedef {"resume" | "enter" | "claim" | "newcomer"} Intent
 * @typedef {{label: string, intent: Intent | null}} Offer
 * @typedef {{type: "join", intent: Intent} | {type: "withdraw"}} Request
 */

/**
 * Starts talking to the host, and reports each change.
 * @param {(state: State) => void} onState
 * @param {boolean} isRoom for the room's screen, which is nobody, and joins by itself
 */
export function connect(onState, isRoom = false) {
  let who = { name: identity().name, password: "", watch: isRoom || location.hash === WATCHING };
  /** A browser that has never joined need not wait for the host before it asks for a name.
   * @type {State} */
  let state =
    who.name || who.watch
      ? { stage: "connecting" }
      : { stage: "ask", name: "", needsPassword: false, problem: "" };
  let hasHeardHost = false;
  const roomSecret = newSecret();
  /** @type {import("./wire.js").Wire | null} */
  let wire = null;
  let interruption = new AbortController(); // ends the current request or wait
  /** What to send in place of the next poll. @type {Request | null} */
  let pending = null;
  let wasTyped = false; // that request, by someone who is waiting for the answer
  let needsPassword = false;
  let lastView = -1;
  let tapCount = 0;
  let taps = Promise.resolve(true); // each waits for the one before, so that they arrive in order

  /** @param {State} next */
  function show(next) {
    state = next;
    queueMicrotask(() => onState(next)); // so that a fault in drawing does not stop the polling
  }

  /** @param {string} problem */
  function ask(problem) {
    who.password = "";
    show({ stage: "ask", name: identity().name, needsPassword, problem });
  }

  /** @param {Request} request */
  function send(request) {
    pending = request;
    wasTyped = true;
    interruption.abort();
  }

  /** Whether the host may have more to say, with nothing more asked of it. */
  function isWaitingForHost() {
    if (!hasHeardHost) return true;
    return state.stage === "claim" ? state.isOpen : !["ask", "gone"].includes(state.stage);
  }

  async function run() {
    for (let failures = 0; ;) {
      interruption = new AbortController();
      const { signal } = interruption;
      if (!pending && !isWaitingForHost()) {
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
    const request = pending;
    // After a spell offline, any view will do to show that the host is back.
    const after = state.stage === "playing" && state.isOnline ? lastView : -1;
    const reply = await wire(request ? messageFor(request) : { type: "poll", after }, signal);
    pending = null;
    wasTyped = false;
    hasHeardHost = true;
    if (reply.isOutdated) location.reload();
    if (reply.stage === "playing") {
      if (request || reply.view.number !== after) {
        show({ stage: "playing", view: reply.view, isOnline: true });
      }
      lastView = reply.view.number;
    } else if (reply.stage === "gone" && isRoom) {
      await pause(RETRY_MS[RETRY_MS.length - 1], signal); // the host is stopping, and may be back
      pending = { type: "join", intent: "enter" };
    } else if (reply.stage === "gone" || reply.stage === "claim") {
      show(reply);
    } else if (reply.stage === "ask") {
      needsPassword = reply.needsPassword;
      const intent = reply.problem ? null : nextIntent(request);
      if (intent) pending = { type: "join", intent };
      else ask(reply.problem);
    } else {
      lastView = -1; // a new client is starting, and numbers its views afresh
      if (state.stage !== "playing") show({ stage: "connecting" });
    }
  }

  /** A request, with all that the host must know of who makes it. @param {Request} request */
  function messageFor(request) {
    const secret = isRoom ? roomSecret : identity().secret;
    return { ...who, ...request, secret, page, isRoom, language: language() };
  }

  /**
   * How to ask again, when the host has no guest for this page and has not said why.
   * @param {Request | null} request the one that it has just answered
   * @returns {Intent | null} null to go to the door
   */
  function nextIntent(request) {
    if (isRoom) return needsPassword && !who.password ? null : "enter";
    if (request === null) return who.name || who.watch ? "resume" : null;
    if (request.type === "withdraw" || request.intent !== "resume") return null;
    // The secret is unknown, as at a host that has begun afresh. Go on with what was under way.
    if (state.stage === "claim") return "claim";
    return state.stage === "playing" || who.watch ? "enter" : null;
  }

  /**
   * @param {unknown} error
   * @param {number} failures
   */
  function noteFailure(error, failures) {
    const refusal = error instanceof Refused ? error : null;
    if (refusal?.isUnknownPage) {
      wire = null;
    } else if (wasTyped && (refusal?.isTooLarge || failures > FAILURES_TO_BE_OFFLINE)) {
      pending = null;
      wasTyped = false;
      ask(refusal?.isTooLarge ? say("tooLong") : say("noAnswer"));
    } else if (state.stage === "playing" && state.isOnline && failures >= FAILURES_TO_BE_OFFLINE) {
      show({ ...state, isOnline: false });
    }
  }

  /**
   * @param {object} tap
   * @param {number} expires
   * @returns {Promise<boolean>} whether the host has said that it got it
   */
  async function deliver(tap, expires) {
    const message = { type: "tap", serial: ++tapCount, tap };
    while (wire && Date.now() < expires) {
      try {
        const reply = await wire(message, timeoutAt(expires));
        return reply.stage === "playing";
      } catch (error) {
        if (error instanceof Refused && (error.isUnknownPage || error.isTooLarge)) break;
        await pause(RETRY_MS[2]);
      }
    }
    return false;
  }

  // A request from before a screen lock may never be answered, so begin a new one.
  const wake = () => document.hidden || interruption.abort();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", () => interruption.abort());
  show(state);
  setTimeout(run); // after the door has been drawn, since making a key takes a slow phone a while

  return {
    /** @param {{name: string, password?: string, watch?: boolean}} typed */
    join({ name, password, watch = false }) {
      who = { name, password: password || who.password, watch };
      if (!isRoom) {
        saveIdentity(watch ? identity().name : name);
        history.replaceState(null, "", watch ? WATCHING : location.pathname);
      }
      send({ type: "join", intent: "enter" });
    },

    /** Take one of the door's offers about a claim. @param {Intent | null} intent */
    choose(intent) {
      send(intent ? { type: "join", intent } : { type: "withdraw" });
    },

    /** @param {object} tap */
    tap(tap) {
      const expires = Date.now() + TAP_LIFETIME_MS;
      taps = taps.then(() => deliver(tap, expires));
      return taps;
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

/** A signal for this time, in milliseconds since 1970. @param {number} time */
function timeoutAt(time) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), time - Date.now());
  return timeout.signal;
}
