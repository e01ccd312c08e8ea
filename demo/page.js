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
  document.getElementById("preview-shell").prepend(bar);

  // The bot's links to a table name Discord's own site.
  document.addEventListener("click", (event) => {
    const href = event.target.closest("a")?.href ?? "";
    if (!href.startsWith("https://discord.com/channels/")) return;
    event.preventDefault();
    const place = PLACES.find(({ id }) => href.includes(`/${id}`));
    if (place && String(place.port) !== location.port) location.assign(address(place));
  }, true);

  // Keep the newest message in view, except while the reader has scrolled away from it.
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let newest = "";
  let following = true;
  const follow = () => {
    const last = [...list.querySelectorAll("[data-message-id]")].at(-1)?.dataset.messageId;
    if (last !== newest) [newest, following] = [last, true];
    if (following) timeline.scrollTop = timeline.scrollHeight;
  };
  const noticeScrolling = () => {
    following = false;
    setTimeout(() => {
      following ||= timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 4;
    }, 400);
  };
  for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    timeline.addEventListener(gesture, noticeScrolling, { passive: true });
  }
  new ResizeObserver(follow).observe(list);
  new MutationObserver(follow).observe(list, { childList: true });
}
