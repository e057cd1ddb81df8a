// All that a game's scripts may use of the shell: import { button, h } from "/static/js/kit.js"

export { Refusal, explain, request } from "./api.js";
export { h, toast } from "./dom.js";
export * from "./downloads.js";
export { closeDraft, draftAbout, draftOf, findDraft } from "./phone/drafts.js";
export * from "./phone/lookups.js";
export * from "./phone/seats.js";
export { page, post, send, sendAndSay } from "./phone/store.js";
export * from "./phone/widgets.js";
export * from "./pieces.js";
export * from "./words.js";
