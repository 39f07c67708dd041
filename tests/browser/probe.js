/** @file Runs before each page's scripts. It finds the forms that post, fills them in, and presses their buttons. */

const withoutIds = (text) =>
  text
    .replace(/[0-9a-f-]{36}/g, "ID")
    .replace(/Guest \d+/g, "Guest")
    .replace(/\b[A-Z2-9]{6}\b/g, "CODE");
const buttons = () =>
  [...document.querySelectorAll("button")].filter(
    // A download changes nothing, and leaves the page as it is.
    (it) => it.form?.method === "post" && !it.disabled && it.value !== "download",
  );
const text = (selector) => withoutIds(document.querySelector(selector)?.textContent.trim() ?? "");

let [isPressing, requests] = [false, 0];
const plainFetch = window.fetch;
window.fetch = async (...request) => {
  // A game that waits for a friend posts for as long as its page is open.
  if (String(request[0]).endsWith("/ticks")) return plainFetch(...request);
  requests++;
  try {
    return await plainFetch(...request);
  } finally {
    setTimeout(() => requests--, 150);
  }
};

// A form that a script does not take over leaves the page, and so never settles.
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) requests = Number.POSITIVE_INFINITY;
});

function fill(field, { password, story, code }) {
  if (field.type === "file") {
    const files = new DataTransfer();
    if (field.required) files.items.add(new File([story], "story.toml"));
    field.files = files.files;
  } else if (field.name === "code") {
    field.value = code;
  } else if (field.type === "password") {
    field.value = field.name === "new_password" ? "another long phrase" : password;
  } else if (["text", "textarea"].includes(field.type) && !field.list && (!field.value || field.name === "nickname")) {
    // A nickname is typed over, since only another one is asked about.
    field.value =
      field.type === "textarea" ? "Ready, steady\nGo, go" : location.pathname === "/sign-in" ? "ada" : "zebra";
  }
}

window.probe = {
  links: () =>
    [...document.querySelectorAll("a[href], input#to-copy")]
      .map((link) => new URL(link.href ?? link.value))
      .filter(({ pathname }) => !/^\/api\/|\.\w+$/.test(pathname))
      .map(({ pathname }) => pathname),

  /** What sets each button apart from those that do something else. */
  buttons: () =>
    buttons().map(({ form, name, value }) => {
      const path = new URL(form.getAttribute("action") ?? "", location.href).pathname;
      const fields = [...form.elements].map((field) => field.name).filter((it) => it !== name);
      const choice = ["action", "who"].includes(name) ? `${name}=${value}` : name;
      return `${withoutIds(path)} ${[...new Set(fields)]} ${choice} ${form.querySelector(".holdings, .playing") ? "known" : ""}`;
    }),

  press(index, times, known) {
    const button = buttons()[index];
    const { name, value } = button;
    for (const field of button.form.elements) fill(field, known);
    isPressing = true;
    button.click();
    setTimeout(() => {
      const twin = buttons().find((it) => it.name === name && it.value === value);
      if (times > 1) (button.isConnected ? button : twin)?.click();
      isPressing = false;
    }, 150);
  },

  isSettled: () => document.readyState === "complete" && !isPressing && requests === 0,

  summary: () => ({
    path: withoutIds(location.pathname),
    who: text(".who a"),
    refusal: text("#refusal"),
    notice: text("#notice"),
    heading: text("h1"),
    hasSecret: !!document.querySelector("#to-copy"),
    draft: document.querySelector("#prompt [name=command]")?.value,
  }),
};
