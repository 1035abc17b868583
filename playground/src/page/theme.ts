// Light or dark: as the system has it, until the user chooses the other.

import * as v from "valibot";
import { byId, press } from "../dom.ts";
import type { Store } from "../work/storage.ts";

const KEY = "theme";
const ThemeSchema = v.object({ theme: v.nullable(v.picklist(["light", "dark"])) });

export function startTheme(store: Store, onChange: () => void): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (systemIsDark.matches ? "dark" : "light");
  let chosen = store.read(KEY, ThemeSchema)?.theme ?? null;

  function apply(): void {
    const theme = chosen ?? systemTheme();
    document.documentElement.style.colorScheme = theme;
    press(byId("theme"), theme === "dark");
    onChange();
  }

  byId("theme").onclick = () => {
    const other = (chosen ?? systemTheme()) === "dark" ? "light" : "dark";
    chosen = other === systemTheme() ? null : other;
    store.write(KEY, { theme: chosen });
    apply();
  };
  systemIsDark.onchange = apply;
  apply();
}
