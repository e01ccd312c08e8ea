// Added to SimCord's page, after PLACES: a name, a channel id and a port for each page.
{
  const address = (place) => `http://${location.hostname}:${place.port}/${location.hash}`;

  const bar = document.createElement("nav");
  bar.id = "places";
  bar.append(Object.assign(document.createElement("strong"), { textContent: "Croupier demo" }));
  for (const place of PLACES) {
    const link = document.createElement("a");
    bar.append(Object.assign(link, { textContent: place.name, href: address(place) }));
    if (String(place.port) === location.port) {
      link.setAttribute("aria-current", "page");
      document.title = `${place.name} · Croupier demo`;
    }
  }
  const guidance = bar.appendChild(document.createElement("span"));
  document.getElementById("preview-shell").prepend(bar);

  // The bot's links to a table name Discord's own site.
  document.addEventListener("click", (event) => {
    const href = event.target.closest("a")?.href ?? "";
    if (!href.startsWith("https://discord.com/channels/")) return;
    event.preventDefault();
    const place = PLACES.find(({ id }) => href.includes(`/${id}`));
    if (place && String(place.port) !== location.port) location.assign(address(place));
  }, true);

  // SimCord's Enter adds a command's first option. Unless one was asked for, it should send.
  let browsing = false;
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !browsing && event.target.matches(".command-chip, .command-ghost")) {
      event.preventDefault();
      event.stopPropagation();
      document.getElementById("channel-composer").requestSubmit();
    }
    browsing = event.key.startsWith("Arrow");
  }, true);

  // Keep the newest message in view, except while the reader has scrolled away from it.
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const inChannel = String(PLACES[0].port) === location.port;
  // The greeting soon scrolls away, so the bar says what to do next.
  const nextStep = () => {
    const labels = [...list.querySelectorAll(".button-label")].map((label) => label.textContent);
    if (!inChannel) return labels.length ? "" : "Your hand comes here once a game has started.";
    return {
      Start: "Press Add computer for each rival, then Start.",
      "My hand": "Play from Your DMs, or press My hand.",
      Rematch: "Press Rematch, or type / for another game.",
    }[labels.findLast((label) => ["Start", "My hand", "Rematch"].includes(label))]
      ?? "Choose a game under Open a table, or type /libtis new.";
  };
  let newest = "";
  let following = true;
  const follow = () => {
    const last = [...list.querySelectorAll("[data-message-id]")].at(-1)?.dataset.messageId;
    guidance.textContent = nextStep();
    if (last !== newest) [newest, following] = [last, true];
    if (following) timeline.scrollTop = timeline.scrollHeight;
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
  new ResizeObserver(follow).observe(list);
  new MutationObserver(follow).observe(list, { childList: true, subtree: true });
}
