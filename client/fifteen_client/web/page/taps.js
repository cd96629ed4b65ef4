// Sends taps to the host. A tap shows as waiting until the host has answered it.
//
// A move leaves a *receipt* where its button was. That stays until the finger has rested, so no
// other button can appear under a second tap.

import { find } from "./dom.js";
import { say } from "./language.js";

/** @import { View } from "../types.js" */

const RECEIPT_MS = 900; // longer than any double tap, and than a drawn card's flight
const AFTER_ANOTHER_TAP_MS = 700;
const LAST_WAIT_FOR_VIEW_MS = 1000; // a tap that changes nothing brings no new view

/**
 * @param {(tap: object) => Promise<boolean>} deliver
 * @param {() => void} onChange called when the trouble or the receipt has changed
 */
export function makeTaps(deliver, onChange) {
  const receipt = find("#receipt");
  let viewNumber = 0;
  /** @type {number | null} */
  let turn = null;
  let trouble = "";
  /** The control that waits for the host's answer. @type {HTMLElement | null} */
  let waiting = null;
  let isResting = true; // the finger, since the last tap on a move or its receipt
  let restTimer = 0;

  /** @param {HTMLElement | null} control */
  function setWaiting(control) {
    waiting?.classList.remove("waiting");
    control?.classList.add("waiting");
    waiting = control;
    clearReceiptIfDone();
  }

  /** @param {HTMLElement | null} control which a later tap may have taken the place of */
  function stopWaiting(control) {
    if (waiting === control) setWaiting(null);
  }

  /** @param {string} text */
  function setTrouble(text) {
    if (text === trouble) return;
    trouble = text;
    onChange();
  }

  /** @param {HTMLElement} button */
  function showReceipt(button) {
    receipt.textContent = button.querySelector(".label")?.textContent ?? button.textContent;
    receipt.style.left = `${button.offsetLeft}px`;
    receipt.style.width = `${button.offsetWidth}px`;
    receipt.hidden = false;
    waitForRest(RECEIPT_MS);
  }

  /** @param {number} milliseconds */
  function waitForRest(milliseconds) {
    isResting = false;
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      isResting = true;
      clearReceiptIfDone();
    }, milliseconds);
  }

  function clearReceiptIfDone() {
    if (receipt.hidden || !isResting || waiting === receipt) return;
    receipt.hidden = true;
    onChange();
  }

  receipt.addEventListener("pointerdown", () => waitForRest(AFTER_ANOTHER_TAP_MS));

  return {
    /**
     * @param {string} id
     * @param {string} [text]
     * @param {HTMLElement | null} [control] the button that was tapped
     * @returns {Promise<boolean>} whether the host got it
     */
    async send(id, text = "", control = null) {
      if (control?.matches(".move")) {
        if (waiting === receipt) return false; // the move before has not been answered
        // Bet and Back only swap with each other, so a second tap there does no harm.
        if (!control.matches(".swaps")) {
          showReceipt(control);
          control = receipt;
        }
      }
      if (waiting !== receipt) setWaiting(control);

      const hasArrived = await deliver({ view: viewNumber, id, text });
      if (hasArrived) {
        setTimeout(() => stopWaiting(control), LAST_WAIT_FOR_VIEW_MS);
        setTrouble("");
      } else {
        stopWaiting(control);
        setTrouble(say("tapLost"));
      }
      return hasArrived;
    },

    /**
     * Send what nobody is waiting for.
     * @param {object} tap
     */
    sendQuietly(tap) {
      deliver(tap);
    },

    /** @param {View} view */
    noteView(view) {
      if (view.turn !== turn) trouble = "";
      viewNumber = view.number;
      turn = view.turn;
      setWaiting(null);
    },

    /** Why the last tap came to nothing, if it did. */
    trouble: () => trouble,
  };
}
