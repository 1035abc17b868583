// The Share dialog.

import { byId } from "../dom.ts";
import { type Link, toFragment } from "../work/link.ts";
import { counted, messageOf } from "../words.ts";
import { showDialog } from "./dialogs.ts";

const LONG_LINK = 8_000;

export async function share(link: Link): Promise<void> {
  const [field, status, copy] = [byId<HTMLInputElement>("share-link"), byId("share-status"), byId("share-copy")];
  const held = link.explain
    ? `the program, the query and step ${link.explain.step} of the explanation`
    : "the program and the query";
  byId("share-contents").textContent =
    `This link holds ${held}. Nothing is sent anywhere, and nothing runs until its reader asks.`;
  byId("share-local").hidden = location.protocol !== "file:";
  try {
    field.value = new URL(await toFragment(link), location.href).href;
    const { length } = field.value;
    status.textContent =
      length > LONG_LINK
        ? `It has ${counted(length, "character")}, and some mail and chat programs will cut it short.`
        : "";
  } catch (error) {
    field.value = "";
    status.textContent = messageOf(error);
  }
  byId("share-row").hidden = field.value === "";
  field.onfocus = () => field.select();
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      status.textContent = "Copied.";
    } catch {
      field.focus();
      status.textContent = "This browser does not let the page copy. The link is selected, for you to copy.";
    }
  };
  showDialog("share");
  copy.focus();
}
