/** What ends the server in the page. Its `reason` names a message. */
export class Stop extends Error {
  /** @param {"unsupported" | "download" | "refused" | "full" | "other_tab" | "newer" | "failed"} reason @param {unknown} [cause] */
  constructor(reason, cause) {
    super(reason, { cause });
    this.reason = reason;
  }
}
