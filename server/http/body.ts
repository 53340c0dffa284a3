import express, { type RequestHandler } from 'express';
import { RefusedError, refuse } from '../../shared/protocol/refusal.ts';

/** Far more than any route needs. A large body is a maze's text, and millions of values take seconds to parse. */
const MOST_VALUES = 100_000;

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

/** Reads a body as JSON whatever its content type says, since `curl -d` does not set one. */
export function jsonBody(mostBytes: number): RequestHandler {
  return express.json({
    limit: mostBytes,
    type: () => true,
    verify(_request, _response, bytes) {
      if (countValues(bytes) <= MOST_VALUES) return;
      throw new RefusedError(refuse('too_large', `A request's body has at most ${MOST_VALUES} values.`));
    },
  });
}

function countValues(json: Buffer): number {
  let values = 0;
  let isInString = false;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) isInString = !isInString;
    else if (byte === BACKSLASH) at++;
    else if (!isInString && (byte === COMMA || byte === BRACKET || byte === BRACE)) values++;
  }
  return values;
}
