/**
 * Failures in the page's words. The service's advice is for a program, so the page gives its own.
 */

/** @typedef {Partial<import("./client.js").Schemas["Problem"]>} Refusal */
/** @typedef {{ label: string, act: () => void }} Offer A button beside a message. */

/** A failure whose message is meant for the user. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {{ isTransient?: boolean, offer?: Offer, cause?: string }} [options] `isTransient` means
   *   that trying again can help. `cause` is the `cause` of the service's problem.
   */
  constructor(message, { isTransient = false, offer, cause } = {}) {
    super(message, { cause });
    this.isTransient = isTransient;
    this.offer = offer;
  }
}

/** @type {Record<string, string>} By cause, or else by code. `%` stands for the service's facts. */
const WORDING = {
  "b0-on-plane": "% Try a torus.",
  "b0-in-file":
    "This page keeps its board as a file, and no file holds this rule with B0 on this grid.",
  "map-as-board": "% Open it under Oranges.",
  "table-as-pattern": "% Open it as a file of its own.",
  "needs-legend": "% Under “How to read a file”, give a legend, or tick “Other numbers are costs”.",
  "not-in-legend": "% Add it to the legend, or add the key “other” for all that is left.",
  "no-cost": "% If it marks a wall, say so in the legend, as in -1:empty.",
  "degrees-in-cells": "% So its costs and lengths must count in metres.",
  "map-circles-earth": "% Open it only if no way needs to cross there.",
  "reply-cut": "This reply holds only a part of its pattern, so it cannot go on from there.",
  "cells-outside-grid": "The pattern does not fit on this grid. Choose a larger one, or Infinite.",
  "unknown-rule": "% If it is a rule table, open its .rule file.",
  "unknown-name": "% “More patterns” lists the names.",
  "no-input": "There is nothing in it to read.",
  "option-in-text": "% Take that line out, and set it on this page.",
  "gzip-damaged": "The file is gzipped, but damaged or cut short.",
  "pattern-too-large": "The pattern is too large to send in this form. Macrocell is the smallest.",
  "animation-too-long": "The animation would be too large. Zoom in, or choose PNG.",
  "spread-too-large": "The grid is too large for this service to send its times.",
  "output-limit": "The result is larger than this service will send.",
  "body-limit": "That is more than this service takes at once.",
  "upload-timeout": "The connection was too slow to send it.",
  "time-limit": "% That is as long as this service allows, so try a smaller job.",
  "memory-limit": "% Try a smaller job.",
  "guest-limit": "% That is a guest’s limit.",
  "guest-share-in-use": "The service is too busy for guests just now.",
  unauthorized: "This service does nothing without its token.",
  busy: "The service is too busy just now.",
  "shutting-down": "The service is shutting down.",
};

/**
 * @type {Record<string, string>} The page's names for options, where they differ from the API's.
 */
const FIELD_NAMES = { until: "minute to stop at", diagonal: "diagonal’s length" };

const PASSING_STATUSES = [401, 408, 429];

/**
 * The problem's facts: its `detail` without the `advice` that ends it, in the page's punctuation.
 * The option at fault is named as its field is, where it opens the sentence.
 * @param {Refusal} refusal
 */
function factsOf({ detail = "", advice = "", pointer = "" }) {
  const facts = detail.slice(0, detail.length - advice.length).trim();
  const option = pointer.slice(1);
  return facts
    .replace(/`([^`]+)`/g, (_, name, at) =>
      at === 0 && name === option ? `The ${FIELD_NAMES[name] ?? name}` : `“${name}”`,
    )
    .replace(/'"([^"]*)"'/g, "“$1”");
}

/**
 * @param {Refusal} refusal Empty if a proxy answered with a page of its own.
 * @param {number} status
 */
export function problemOf(refusal, status) {
  const wording = WORDING[refusal.cause ?? ""] ?? WORDING[refusal.code ?? ""] ?? "%";
  const facts = factsOf(refusal) || `The service answered with status ${status}.`;
  const isTransient = status >= 500 || PASSING_STATUSES.includes(status);
  return new Problem(
    wording.replace("%", () => facts),
    { isTransient, cause: refusal.cause },
  );
}
