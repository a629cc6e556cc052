// Holds a click that comes before the script it is meant for, and makes it again once that has started.
// It is no module, so that it runs before the page is shown.

(() => {
  const started = new WeakSet();
  // By element, so that an impatient second click is the same click.
  const held = new Map();

  function isReady(target) {
    for (let host = target; host; host = host.parentElement) {
      if (host.dataset.module && !started.has(host)) return false;
    }
    // A button outside a module's element names that element's id.
    if (target.dataset.needs && !started.has(document.getElementById(target.dataset.needs))) return false;
    return started.has(document);
  }

  /** Menus and plain forms work with no script, unless they are to ask first. */
  const isNative = (control) =>
    control.matches(
      "[popovertarget]:not([data-command]), [method=post], [method=post] button:not([data-confirm])",
    );

  function hold(event, target, again) {
    if (!target || isReady(target) || isNative(target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const { command } = target.dataset;
    // The table may move on meanwhile, and give the same button another command.
    held.set(target, () => target.dataset.command === command && again());
  }

  const HOLDERS = {
    click(event) {
      const button = event.target.closest?.("button");
      hold(event, button, () => button.click());
    },
    submit: (event) => hold(event, event.target, () => event.target.requestSubmit(event.submitter)),
    change(event) {
      const { target } = event;
      const { checked } = target;
      hold(event, target, () => {
        // The script may have put the stored state back as it started.
        if (target.type === "checkbox") target.checked = checked;
        for (const type of ["input", "change"]) target.dispatchEvent(new Event(type, { bubbles: true }));
      });
    },
  };
  for (const [type, holder] of Object.entries(HOLDERS)) addEventListener(type, holder, { capture: true });

  function release(part) {
    started.add(part);
    for (const [target, again] of held) {
      if (!isReady(target)) continue;
      held.delete(target);
      if (target.isConnected) again();
    }
  }

  addEventListener("started", ({ target }) => release(target), { capture: true });
  // A task later, since htmx starts on this same event.
  document.addEventListener("DOMContentLoaded", () => setTimeout(release, 0, document));
})();
