// Keeps the page in touch with its seat, through screen locks, lost networks and a host's restart.
// `fifteen/guests/web/tabs.py` has the messages.
//
// The link is a state machine. One loop sends one message at a time: a request to join or to
// withdraw if there is one, and otherwise a poll. The `stage` of the reply is the next state.
//
//   stage       the page shows            the link then
//   connecting  that it is connecting     polls
//   ask         the form for a name       waits for the user
//   claim       offers about a seat       polls while the claim is open, or else waits for the user
//   playing     the table                 polls for the next view
//   gone        the last words            waits for the user
//
// Three replies are not shown, so that a restart of the host does not send anyone to the door:
//
//   "ask", with no problem        The link asks to join by itself if it can: see `#nextIntent`.
//   "connecting", while playing   The table stays up.
//   "gone", on the room's screen  It joins again after a wait.
//
// A message that fails is sent again. Taps go beside the loop, in a queue of their own.

import { identity, newSecret, saveIdentity } from "./identity.js";
import { language, say } from "./language.js";
import { HTTPError, openWire } from "./wire.js";

const RETRY_MS = [0, 250, 500, 1000, 2000]; // after each failure in a row
const FAILURES_TO_BE_OFFLINE = 2;
const FAILURES_TO_GIVE_UP = 3; // on a request that the user is waiting for
const ROOM_REJOIN_MS = 2000;
const TAP_RETRY_MS = 500;
const TAP_LIFETIME_MS = 4000; // a tap that arrived later than this would surprise its maker
const ANY_VIEW = -1; // below every view's number, so a poll for a later one is answered at once
const WATCHING = "#watch"; // in the address, so that a reload of this tab alone watches again
const PAGE_VERSION = document.documentElement.dataset.version; // so the host can tell an old page

/**
 * @typedef {{stage: "connecting"}
 *   | {stage: "ask", name: string, needsPassword: boolean, problem: string}
 *   | {stage: "claim", text: string, offers: Offer[], isOpen: boolean}
 *   | {stage: "playing", view: any, isOnline: boolean}
 *   | {stage: "gone", lines: string[]}} State
 * @typedef {"resume" | "enter" | "claim" | "newcomer"} Intent
 * @typedef {{label: string, intent: Intent | null}} Offer
 * @typedef {Intent | "withdraw"} Request to join with this intent, or to give up a claim
 */

/**
 * Starts talking to the host, and reports each change of state.
 * @param {(state: State) => void} onState
 * @param {{isRoom?: boolean}} options the room's screen is no player, and joins by itself
 */
export function connect(onState, { isRoom = false } = {}) {
  const link = new Link(onState, isRoom);
  link.start();
  return link;
}

class Link {
  #onState;
  #isRoom;
  #roomSecret = newSecret();
  /** What the user gave at the door. */
  #user;

  /** @type {State} */
  #state = { stage: "connecting" };
  #hasHeardHost = false;
  #needsPassword = false;
  #lastViewNumber = ANY_VIEW;

  /** @type {import("./wire.js").Wire | null} */
  #wire = null;
  /** What to send in place of a poll, until the host answers it. @type {Request | null} */
  #request = null;
  #isUserWaiting = false; // for that answer. Nobody waits for a request that the link made itself
  #failures = 0; // in a row
  #interruption = new AbortController(); // ends the loop's current message or wait

  #tapSerial = 0;
  #lastDelivery = Promise.resolve(true);

  /**
   * @param {(state: State) => void} onState
   * @param {boolean} isRoom
   */
  constructor(onState, isRoom) {
    this.#onState = onState;
    this.#isRoom = isRoom;
    const watch = isRoom || location.hash === WATCHING;
    this.#user = { name: identity().name, password: "", watch };
  }

  start() {
    // A browser that has never joined need not wait for the host before it asks for a name.
    if (this.#mayBeKnown()) this.#setState({ stage: "connecting" });
    else this.#askForName("");

    // A message from before a screen lock may never be answered, so begin a new one.
    const interruptIfVisible = () => {
      if (!document.hidden) this.#interruption.abort();
    };
    document.addEventListener("visibilitychange", interruptIfVisible);
    addEventListener("pageshow", (event) => {
      if (event.persisted) interruptIfVisible();
    });
    addEventListener("online", () => this.#interruption.abort());

    // Let the door be drawn first, since making a key takes a slow phone a while.
    setTimeout(() => this.#run());
  }

  // What the user does

  /**
   * Ask for a seat, or to watch.
   * @param {{name: string, password?: string, watch?: boolean}} typed
   */
  join({ name, password, watch = false }) {
    const user = { name, password: password || this.#user.password, watch };
    const isSameUser = JSON.stringify(user) === JSON.stringify(this.#user);
    if (isSameUser && this.#isUnderWay("enter")) return;
    this.#user = user;
    if (!this.#isRoom) {
      saveIdentity(watch ? identity().name : name);
      history.replaceState(null, "", watch ? WATCHING : location.pathname);
    }
    this.#sendNow("enter");
  }

  /**
   * Take one of the door's offers about a claim.
   * @param {Intent | null} intent null to withdraw the claim
   */
  choose(intent) {
    const request = intent ?? "withdraw";
    if (!this.#isUnderWay(request)) this.#sendNow(request);
  }

  /**
   * Send a tap. Each waits for the one before, so that they arrive in order.
   * @param {object} tap
   * @returns {Promise<boolean>} whether the host has said that it got it
   */
  tap(tap) {
    const expiresAt = Date.now() + TAP_LIFETIME_MS;
    this.#lastDelivery = this.#lastDelivery.then(() => this.#deliver(tap, expiresAt));
    return this.#lastDelivery;
  }

  /**
   * Whether the user has made this request already, and waits for its answer. To send it again
   * would abandon that answer, so quick taps on a slow network would never get one.
   * @param {Request} request
   */
  #isUnderWay(request) {
    return this.#isUserWaiting && this.#request === request;
  }

  /** @param {Request} request */
  #sendNow(request) {
    this.#request = request;
    this.#isUserWaiting = true;
    this.#interruption.abort();
  }

  // The loop

  async #run() {
    for (;;) {
      this.#interruption = new AbortController();
      const { signal } = this.#interruption;
      if (this.#request === null && !this.#shouldPoll()) {
        await untilAborted(signal);
        continue;
      }
      try {
        await this.#exchange(signal);
        this.#failures = 0;
      } catch (error) {
        if (signal.aborted) continue;
        this.#onFailure(error);
        await sleep(retryDelay(this.#failures), signal);
      }
    }
  }

  /** Whether the host may have more to say, with nothing more asked of it. */
  #shouldPoll() {
    if (!this.#hasHeardHost) return true;
    switch (this.#state.stage) {
      case "connecting":
      case "playing":
        return true;
      case "claim":
        return this.#state.isOpen;
      case "ask":
      case "gone":
        return false;
    }
  }

  /**
   * Send one message, and follow its reply.
   * @param {AbortSignal} signal
   */
  async #exchange(signal) {
    this.#wire ??= await openWire(signal);
    const request = this.#request;
    const after = this.#viewOnShow();
    const message = request ? this.#messageFor(request) : { type: "poll", after };
    const reply = await this.#wire(message, signal);
    this.#forgetRequest();
    this.#hasHeardHost = true;

    if (reply.isOutdated) location.reload();
    switch (reply.stage) {
      case "connecting":
        return this.#onConnecting();
      case "ask":
        return this.#onAsk(reply, request);
      case "claim":
        return this.#setState(reply);
      case "playing":
        return this.#onView(reply.view, request !== null || reply.view.number !== after);
      case "gone":
        return this.#onGone(reply, signal);
    }
  }

  /** The number to poll after. While offline, any view will do to show that the host is back. */
  #viewOnShow() {
    if (this.#state.stage === "playing" && this.#state.isOnline) return this.#lastViewNumber;
    return ANY_VIEW;
  }

  /**
   * A request, with all that the host must know of who makes it.
   * @param {Request} request
   */
  #messageFor(request) {
    if (request === "withdraw") return { type: "withdraw" };
    return {
      type: "join",
      intent: request,
      ...this.#user,
      secret: this.#isRoom ? this.#roomSecret : identity().secret,
      page: PAGE_VERSION,
      isRoom: this.#isRoom,
      language: language(),
    };
  }

  #forgetRequest() {
    this.#request = null;
    this.#isUserWaiting = false;
  }

  // The transitions

  #onConnecting() {
    this.#lastViewNumber = ANY_VIEW; // a new client is starting, and numbers its views afresh
    if (this.#state.stage !== "playing") this.#setState({ stage: "connecting" });
  }

  /**
   * The host has no guest for this page.
   * @param {{needsPassword: boolean, problem: string}} reply
   * @param {Request | null} answered what it replies to, or null for a poll
   */
  #onAsk({ needsPassword, problem }, answered) {
    this.#needsPassword = needsPassword;
    const intent = problem ? null : this.#nextIntent(answered);
    if (intent) this.#request = intent;
    else this.#askForName(problem);
  }

  /**
   * How to ask again without troubling the user: first by the secret, and then afresh.
   * @param {Request | null} answered
   * @returns {Intent | null} null to go to the door
   */
  #nextIntent(answered) {
    if (this.#isRoom) {
      const lacksPassword = this.#needsPassword && !this.#user.password;
      return lacksPassword ? null : "enter";
    }
    if (answered === null && this.#mayBeKnown()) return "resume";
    if (answered === "resume") {
      // The secret is unknown, as at a host that has begun afresh. Go on with what was under way.
      if (this.#state.stage === "claim") return "claim";
      if (this.#state.stage === "playing" || this.#user.watch) return "enter";
    }
    return null;
  }

  /** Whether this browser has asked to join before, so that the host may know its secret. */
  #mayBeKnown() {
    return Boolean(this.#user.name) || this.#user.watch;
  }

  /**
   * @param {{number: number}} view
   * @param {boolean} isNew false if a poll has run out, and brought the same view again
   */
  #onView(view, isNew) {
    this.#lastViewNumber = view.number;
    if (isNew) this.#setState({ stage: "playing", view, isOnline: true });
  }

  /**
   * @param {State} reply
   * @param {AbortSignal} signal
   */
  async #onGone(reply, signal) {
    if (this.#isRoom) {
      await sleep(ROOM_REJOIN_MS, signal); // the host is stopping, and may be back
      this.#request = "enter";
    } else {
      this.#setState(reply);
    }
  }

  /** @param {unknown} error */
  #onFailure(error) {
    if (error instanceof HTTPError && error.isUnknownPage) {
      // The host has restarted. It is back all the same, so agree on a new key with no wait.
      this.#wire = null;
      this.#failures = 1;
      return;
    }
    this.#failures += 1;
    const state = this.#state;
    if (this.#isUserWaiting && error instanceof HTTPError && error.isTooLarge) {
      this.#forgetRequest();
      this.#askForName(say("tooLong"));
    } else if (this.#isUserWaiting && this.#failures >= FAILURES_TO_GIVE_UP) {
      this.#forgetRequest();
      this.#askForName(say("noAnswer"));
    } else if (state.stage === "playing" && state.isOnline) {
      if (this.#failures >= FAILURES_TO_BE_OFFLINE) this.#setState({ ...state, isOnline: false });
    }
  }

  /** @param {string} problem */
  #askForName(problem) {
    this.#user.password = "";
    const needsPassword = this.#needsPassword;
    this.#setState({ stage: "ask", name: identity().name, needsPassword, problem });
  }

  /** @param {State} state */
  #setState(state) {
    this.#state = state;
    queueMicrotask(() => this.#onState(state)); // so that a fault in drawing does not stop the loop
  }

  // Taps

  /**
   * Send a tap until it arrives or expires. The host knows a repeat by its serial number.
   * @param {object} tap
   * @param {number} expiresAt in milliseconds since 1970
   */
  async #deliver(tap, expiresAt) {
    this.#tapSerial += 1;
    const message = { type: "tap", serial: this.#tapSerial, tap };
    while (this.#wire && Date.now() < expiresAt) {
      try {
        const reply = await this.#wire(message, abortAt(expiresAt));
        return reply.stage === "playing";
      } catch (error) {
        const isFinal = error instanceof HTTPError && (error.isUnknownPage || error.isTooLarge);
        if (isFinal) return false;
        await sleep(TAP_RETRY_MS);
      }
    }
    return false;
  }
}

/** @param {number} failures in a row, from 1 */
function retryDelay(failures) {
  return RETRY_MS[Math.min(failures, RETRY_MS.length) - 1];
}

/**
 * Waits for this long, unless the signal comes first.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
function sleep(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve);
  });
}

/** @param {AbortSignal} signal */
function untilAborted(signal) {
  return new Promise((resolve) => signal.addEventListener("abort", resolve));
}

/** @param {number} time in milliseconds since 1970 */
function abortAt(time) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), time - Date.now());
  return timeout.signal;
}
