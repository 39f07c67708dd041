/** @file Runs before each page's scripts. It finds the forms that post, fills them in, and presses their buttons. */

/**
 * @typedef {object} Answers What the test knows, to fill forms in with.
 * @property {string} password
 * @property {string} story
 * @property {number[]} save A saved game of the first story on the shelf.
 * @property {Record<string, string>} texts What to type in the fields that have these names.
 */

/** The gap between two clicks, and the time that a script is given to act on an answer. */
const MOMENT_MS = 150;

/** @type {(text: string) => string} */
function withoutIds(text) {
  return text
    .replace(/[0-9a-f-]{36}/g, "ID")
    .replace(/Guest \d+/g, "Guest")
    .replace(/\b[A-Z2-9]{6}\b/g, "CODE");
}

/** @type {() => HTMLButtonElement[]} */
function postingButtons() {
  const all = [...document.querySelectorAll("button")];
  // A download changes nothing, and leaves the page as it is.
  return all.filter((button) => button.form?.method === "post" && !button.disabled && button.value !== "download");
}

/** @type {(selector: string) => string} */
function textOf(selector) {
  return withoutIds(document.querySelector(selector)?.textContent.trim() ?? "");
}

let isPressing = false;
let requests = 0;
/** Settles once the clicks of the latest press have been made. */
let clicked = Promise.resolve();

const plainFetch = window.fetch;
window.fetch = async (...request) => {
  // A game that waits for a friend posts for as long as its page is open.
  if (String(request[0]).endsWith("/ticks")) return plainFetch(...request);
  requests++;
  try {
    // On a busy machine the second click is late, and must still come before the answer to the first.
    await clicked;
    const response = await plainFetch(...request);
    // On a busy machine the body may come long after the head.
    await response.clone().arrayBuffer();
    return response;
  } finally {
    setTimeout(() => requests--, MOMENT_MS);
  }
};

// A form that a script does not take over leaves the page, and so never settles.
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) requests = Number.POSITIVE_INFINITY;
});

/** @type {(field: HTMLInputElement) => string} */
function sampleText(field) {
  if (field.type === "textarea") return "Ready, steady\nGo, go";
  return location.pathname === "/sign-in" ? "ada" : "zebra";
}

/** @type {(field: HTMLInputElement, answers: Answers) => void} */
function fill(field, { password, story, save, texts }) {
  const isFreeText = ["text", "textarea"].includes(field.type) && !field.list;
  // A nickname is typed over, since only another one is asked about.
  const wantsText = !field.value || field.name === "nickname";
  // A list's spare rows would all get the same word.
  if (field.closest("#editor td")) return;
  if (field.type === "file") {
    const files = new DataTransfer();
    const contents = location.pathname.endsWith("/saves") ? new Uint8Array(save) : story;
    if (field.required) files.items.add(new File([contents], "chosen.toml"));
    field.files = files.files;
  } else if (field.name in texts) {
    field.value = texts[field.name];
  } else if (field.name === "pupil") {
    field.checked = true;
  } else if (field.type === "password") {
    field.value = field.name === "new_password" ? "another long phrase" : password;
  } else if (isFreeText && wantsText) {
    field.value = sampleText(field);
  }
}

window.probe = {
  /** The paths of the pages that this one links to. */
  links: () =>
    [...document.querySelectorAll("a[href], input#to-copy")]
      .map((link) => new URL(link.href ?? link.value))
      .filter(({ pathname }) => !/^\/api\/|\.\w+$/.test(pathname))
      .map(({ pathname, search }) => pathname + (/^\?(class|step)=/.test(search) ? search : "")),

  /** What sets each button apart from those that do something else. */
  buttons: () =>
    postingButtons().map(({ form, name, value }) => {
      const path = new URL(form.getAttribute("action") ?? "", location.href).pathname;
      const kindOfPath = withoutIds(path).replace(/[^/]+\/saves$/, "STORY/saves");
      const fields = [...form.elements].map((field) => field.name).filter((it) => it !== name);
      const choice = ["action", "who"].includes(name) ? `${name}=${value}` : name;
      const viewer = form.querySelector(".holdings, .playing") ? "known" : "";
      return `${kindOfPath} ${[...new Set(fields)]} ${choice} ${viewer}`;
    }),

  /** @type {(index: number, times: number, answers: Answers) => void} */
  press(index, times, answers) {
    const button = postingButtons()[index];
    const { name, value } = button;
    for (const field of button.form.elements) fill(field, answers);
    isPressing = true;
    clicked = new Promise((resolve) => setTimeout(resolve, MOMENT_MS)).then(() => {
      const twin = postingButtons().find((it) => it.name === name && it.value === value);
      // The first click may have replaced the button with one like it.
      const target = button.isConnected ? button : twin;
      if (times > 1) target?.click();
      isPressing = false;
    });
    button.click();
  },

  isSettled: () => document.readyState === "complete" && !isPressing && requests === 0,

  summary: () => ({
    path: withoutIds(location.pathname),
    who: textOf(".who a"),
    refusal: textOf("#refusal"),
    notice: textOf("#notice"),
    heading: textOf("h1"),
    hasSecret: document.querySelector("#to-copy") !== null,
    draft: document.querySelector("#prompt [name=command]")?.value,
  }),
};
