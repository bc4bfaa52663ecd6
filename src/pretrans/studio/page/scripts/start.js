// The first screen, when the studio was started without a pack.
import { call, upload } from "./api.js";
import { corpusFields } from "./corpus.js";
import { byId, fill, h } from "./dom.js";

export function showStart({ folder, name, packs, kinds, kind, corpus }) {
  const [form, error] = [byId("start-form"), byId("start-error")];
  let opened = false; // a corpus that is refused can be chosen again, for the same pack

  async function open(values) {
    error.textContent = "";
    form.inert = true;
    try {
      if (!opened) await call("open", values);
      opened = true;
      if (form.elements.corpus?.files.length) await upload("corpus", new FormData(form));
      location.reload();
    } catch (failure) {
      error.textContent = failure.message;
      if (opened)
        error.append(" The pack is made. ", h("a", { href: "" }, "Go on without a corpus"));
      form.inert = false;
    }
  }

  const packButton = (pack) =>
    h("button", { type: "button", onclick: () => open({ folder: pack }) }, pack);
  const kindChoice = ({ value, title, text }) =>
    h(
      "label",
      h("input", { type: "radio", name: "kind", value, checked: value === kind }),
      h("b", title),
      h("small", text),
    );
  byId("start-existing").hidden = !packs.length;
  fill(byId("start-packs"), packs.map(packButton));
  fill(byId("start-kinds"), kinds.map(kindChoice));
  fill(byId("start-corpus"), corpus ? h("p", `You gave ${corpus}.`) : corpusFields());
  fill(byId("start-place"), `It will be made in ${folder}`);
  byId("start-name").value = name;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    open({ folder: byId("start-name").value.trim(), kind: form.elements.kind.value });
  });
  byId("start").hidden = false;
  byId("start-name").focus();
}
