// A Web Worker round the handler. Its first message is the compiled module.

import { Handler, initSync } from "../engine/tabiya.js";

addEventListener(
  "message",
  ({ data: module }) => {
    initSync({ module });
    const handler = new Handler();
    /** @param {string} reply */
    const send = (reply) => postMessage(reply);
    addEventListener("message", ({ data }) => send(handler.reply(data, send)));
  },
  { once: true },
);
