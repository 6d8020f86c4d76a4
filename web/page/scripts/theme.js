// Light or dark: as the system says, until the user says otherwise.

import { h } from "./dom.js";
import { recall, remember } from "./saved.js";
import { icon } from "./ui/icons.js";

export function themeSwitch() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (recall("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const button = h(
    "button",
    { class: "button quiet square", "aria-label": "Dark theme", title: "Light or dark" },
    icon("theme"),
  );
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    button.ariaPressed = String(isDark());
  };
  button.addEventListener("click", () => {
    remember("theme", isDark() ? "light" : "dark");
    apply();
  });
  system.addEventListener("change", apply);
  apply();
  return button;
}
