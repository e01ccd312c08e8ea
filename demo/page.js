// Added to SimCord's script. `simcord` and the `demo` event come from simulator/page.py.
{
  const byId = (id) => document.getElementById(id);
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const timeline = byId("channel-timeline");
  const list = byId("channel-message-list");
  const form = byId("channel-composer");
  const input = byId("channel-composer-input");
  // What client.py last described.
  let demo = null;

  // The page's own words are English until client.py gives the browser's.
  const say = (english) => demo?.words[english] ?? english;
  const worded = [];
  const word = (tag, english) => {
    const element = make(tag, {}, english);
    worded.push([element, english]);
    return element;
  };

  // SimCord drops whatever is done while it waits for an answer.
  const whenReady = (work) => (simcordPreview.ready ? work() : setTimeout(whenReady, 30, work));
  const go = (wish) => whenReady(() => {
    // A half-typed command belongs to the place that is left.
    simcord.closeCommand();
    if (input.value.startsWith("/")) input.value = "";
    input.dispatchEvent(new Event("input"));
    simcord.go(wish);
  });

  // The welcome

  const games = make("div", { id: "games" });
  const welcome = make(
    "section", { id: "welcome", hidden: true },
    word("h2", "Welcome to Croupier"),
    word("p", "This is the real bot on a pretend Discord. Press a game to open a table: you need not know the rules."),
    games,
  );
  // Above the chat, SimCord's button would take room from every turn.
  timeline.prepend(welcome, byId("history-older"));
  // The button that says how far the newest table in this place has got.
  const stage = () => [...list.querySelectorAll("button[name]")].map(({ name }) => name.split(":")[0])
    .findLast((verb) => ["start", "hand", "rematch"].includes(verb));
  // A channel holds one table, so another gets a thread, which is followed once it is there.
  let placesBeforeThread = Infinity;
  const openTable = (game) => whenReady(() => {
    const taken = ["start", "hand"].includes(stage());
    if (taken) placesBeforeThread = demo.places.length;
    simcord.say(`/${game} new${taken ? " thread:true" : ""}`);
  });
  const gameButton = ({ name, tagline }) => make(
    "button", { type: "button", onclick: () => openTable(name) },
    make("strong", {}, name), make("small", {}, tagline),
  );
  const showWelcome = () => whenReady(() => {
    go({ place: demo.places[0].id });
    whenReady(() => {
      following = false;
      timeline.scrollTop = 0;
    });
  });

  // Places and people

  const places = make("div", {});
  const people = make("div", { id: "people" });
  const guidance = make("p", { id: "guidance" });
  byId("preview-shell").prepend(make(
    "nav", { id: "places" },
    word("strong", "Croupier demo"),
    word("h2", "Places"), places,
    word("h2", "You are"), people,
    guidance,
  ));
  // The newest message that each person has seen in each place.
  const seen = new Map();
  const unread = (person, place, newest) => newest && BigInt(newest) > (seen.get(person + place) ?? 0n);
  // Buttons are kept, since one that is replaced during a press loses it.
  const buttons = new Map();
  const fill = (row, choices) => {
    const wanted = choices.map(({ name, wish, current, news, onclick = () => go(wish) }) => {
      const key = JSON.stringify(wish ?? name);
      if (!buttons.has(key)) buttons.set(key, make("button", { onclick }, name));
      const button = buttons.get(key);
      if (current && !button.ariaCurrent) requestAnimationFrame(() => button.scrollIntoView({ block: "nearest" }));
      button.ariaCurrent = current ? "true" : null;
      button.toggleAttribute("data-unread", Boolean(news));
      return button;
    });
    if (wanted.length !== row.children.length || wanted.some((button, at) => button !== row.children[at])) {
      row.replaceChildren(...wanted);
    }
  };

  const mistake = make("p", { id: "mistake", role: "alert" });
  form.prepend(mistake);

  addEventListener("demo", ({ detail }) => {
    demo = detail;
    for (const [element, english] of worded) element.textContent = say(english);
    const here = demo.places.find(({ id }) => id === demo.place);
    if (here?.newest) seen.set(demo.person + here.id, BigInt(here.newest));
    const ways = demo.places.map(({ id, name, newest }) => (
      { name, wish: { place: id }, current: id === demo.place, news: unread(demo.person, id, newest) }
    ));
    fill(places, [...ways, { name: say("+ New game"), onclick: showWelcome }]);
    if (demo.places.length > placesBeforeThread) {
      placesBeforeThread = Infinity;
      go({ place: demo.places.at(-1).id });
    }
    const cast = demo.people.map(({ id, name, dms, newest }) => (
      { name, wish: { person: id }, current: id === demo.person, news: id !== demo.person && unread(id, dms, newest) }
    ));
    fill(people, demo.hasRoom ? [...cast, { name: say("+ Add a person"), wish: { person: "new" } }] : cast);
    if (!games.children.length) games.append(...demo.games.map(gameButton));
    welcome.hidden = here !== demo.places[0];
    mistake.textContent = demo.mistake;
    document.title = `${here?.name} · ${say("Croupier demo")}`;
    guide();
  });

  // The bot's links to a table name Discord's own site, and SimCord's mentions lead nowhere.
  const mentioned = (element) => demo.places.findLast(({ name }) => name === element.textContent);
  document.addEventListener("click", ({ target }) => {
    const place = target.matches(".mention") && mentioned(target);
    if (place) go({ place: place.id });
  });
  document.addEventListener("click", (event) => {
    const href = event.target.closest("a")?.href ?? "";
    if (!href.startsWith("https://discord.com/channels/")) return;
    event.preventDefault();
    const place = demo.places.find(({ id }) => href.split("/")[5] === id);
    if (place) go({ place: place.id });
  }, true);

  // Typing

  // Anything else is left to SimCord, which completes a command's name or asks for its options.
  const isWhole = (text) => {
    const typed = text.trim().toLowerCase().split(/\s+/).join(" ");
    return Object.entries(demo.needsOptions).some(
      ([name, needs]) => typed.startsWith(`/${name} `) || (typed === `/${name}` && !needs),
    );
  };
  const sendsOnEnter = (target) => {
    if (target === input) return isWhole(input.value);
    if (!target.matches(".command-option-input")) return target.matches(".command-chip, .command-ghost");
    // Where any text will do, what was typed is meant, and not the first suggestion.
    const popup = document.querySelector(".command-popup:not([hidden])");
    return target.value && popup?.textContent.startsWith("OPTIONS MATCHING");
  };
  let browsing = false;
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && !browsing && !event.isComposing && !event.shiftKey && sendsOnEnter(target)) {
      event.preventDefault();
      event.stopPropagation();
      whenReady(() => form.requestSubmit());
    } else if (target.matches(".command-chip") && /^\S$/.test(key) && !event.ctrlKey && !event.metaKey
        && !form.querySelector(".command-pill")) {
      // Typing on after a command has been picked makes it text again.
      simcord.closeCommand();
      input.value += " ";
      input.focus();
    }
    browsing = key === "ArrowUp" || key === "ArrowDown";
  }, true);

  // Discord makes suggestions before anything is typed.
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches(".command-option-input") && !target.value) target.dispatchEvent(new Event("input"));
  });

  // What to do next

  const guide = () => {
    const inDms = demo.place === demo.places[1].id;
    guidance.textContent = say(inDms
      ? (list.children.length ? "" : "Your turns come here once a game has started.")
      : {
        start: "Add computers or people, then press Start.",
        hand: "Play from Your DMs, or press My hand.",
        rematch: "Press Rematch, or New game.",
      }[stage()] ?? "");
  };

  // Keep the newest message in view, except while the reader has scrolled away from it.
  let newest;
  let following = true;
  const follow = () => {
    if (!demo) return;
    guide();
    for (const mention of list.querySelectorAll(".mention:not([role])")) {
      if (mentioned(mention)) mention.role = "link";
    }
    const last = [...list.querySelectorAll("[data-message-id]")].at(-1)?.dataset.messageId;
    if (last !== newest) [newest, following] = [last, true];
    // Scrolling would shut an open menu.
    if (following && !list.querySelector(".is-open")) timeline.scrollTop = last ? timeline.scrollHeight : 0;
  };
  const noticeScrolling = (event) => {
    // Using a control is not scrolling. A press on the timeline itself is on its scroll bar.
    if (event.target.closest(".preview-select")) return;
    if (event.type === "pointerdown" && event.target !== timeline) return;
    following = false;
    setTimeout(() => {
      following ||= timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 4;
    }, 400);
  };
  for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    timeline.addEventListener(gesture, noticeScrolling, { passive: true });
  }
  const resized = new ResizeObserver(follow);
  resized.observe(list);
  resized.observe(timeline);
  new MutationObserver(follow).observe(list, { childList: true, subtree: true });
}
