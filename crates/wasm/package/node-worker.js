// A Node worker round the handler.

import { parentPort, workerData } from "node:worker_threads";
import { Handler, initSync } from "./engine/tabiya.js";

initSync({ module: workerData });
const handler = new Handler();
/** @param {string} reply */
const send = (reply) => parentPort?.postMessage(reply);
parentPort?.on("message", (message) => send(handler.reply(message, send)));
