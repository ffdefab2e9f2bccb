import { readFileSync } from "node:fs";
import { expect, linkTo, linkToText, shaderWith, test } from "./playground";

const FRAGMENT =
  "fixed4 frag(v2f i) : SV_Target\n{\n    return fixed4(0.2, 0.4, 0.6, 1) * step(0.5, length(i.worldNormal));\n}";

test("a pasted fragment is drawn, and its whole shader can be read and adopted", async ({ lab, page }) => {
  await lab.open();
  await lab.paste(FRAGMENT);
  await lab.expectColor([51, 102, 153]);

  await lab.button("Show the whole shader").click();
  await expect(page.getByRole("dialog")).toContainText("#pragma vertex");
  await lab.press("Escape");
  expect(await lab.text()).toBe(FRAGMENT);

  await lab.button("Adopt it").click();
  await expect(lab.button("pasted.shader")).toBeVisible();
  expect(await lab.text()).toMatch(/^Shader "Pasted[^]*UnityObjectToWorldNormal[^]*ENDCG/m);
  await expect(lab.problems).toHaveCount(0);
  await lab.expectColor([51, 102, 153]);

  await lab.press("ControlOrMeta+z");
  expect(await lab.text()).toBe(FRAGMENT);
  await expect(lab.button("Adopt it")).toBeVisible();
});

test("a paste outside the editor opens a new work, and each shader of a page can be chosen", async ({ lab, page }) => {
  await lab.open();
  const versions = ["1, 0, 0", "0, 0, 1"].map((color) => `fixed4 frag() : SV_Target { return fixed4(${color}, 1); }`);
  await page.evaluate((text) => navigator.clipboard.writeText(text), versions.join("\n\n然后改成蓝色：\n\n"));
  await lab.picture.focus();
  await lab.press("ControlOrMeta+v");
  await lab.expectColor([255, 0, 0]);
  await page.getByLabel("Which shader").selectOption({ label: "Shader 2 of 2" });
  await lab.expectColor([0, 0, 255]);
});

test("a broken shader keeps the last good picture, which still turns, until it is mended", async ({ lab, page }) => {
  await lab.open();
  const good = await lab.digest();
  await lab.replace("ambient + diffuse", "ambient + difuse");
  await expect(page.getByRole("alert")).toContainText("last good picture");
  await expect(lab.problems).toHaveText([/difuse.*Line 59.*unknown-name/]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("difuse");
  expect(await lab.digest()).toBe(good);

  await lab.expectChange(() => lab.drag(lab.picture, [80, 0]));
  await lab.button("Reset the camera").click();
  await lab.replace("ambient + difuse + specular", "0, 1, 0");
  await lab.expectColor([0, 255, 0]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a slip is mended in pasted text, but is an error once that is a whole shader", async ({ lab, page }) => {
  await lab.open();
  await lab.paste(shaderWith("return float4(normlize(float3(0, 0, 2)), 1);"));
  await lab.expectColor([0, 0, 255]);
  await expect(lab.problems).toHaveText([/mended/]);

  await lab.replace("normlize", "normalize");
  await expect(lab.button("pasted.shader")).toBeVisible();
  await lab.replace("normalize", "normlize");
  await expect(page.getByRole("alert")).toContainText("last good picture");
});

test("a shader that was never good is magenta, as in Unity", async ({ lab }) => {
  await lab.open(linkToText("a.shader", shaderWith("return nothing;")));
  await lab.expectColor([255, 0, 255]);
  await expect(lab.problems).toHaveText([/nothing/]);
});

test("a quick fix lands in its place after Chinese text and an emoji", async ({ lab, page }) => {
  const line = (type: string) =>
    `/* 法线😀 */ ${type} n = normalize(float3(0, 0, pos.x)); return float4(n * float3(1, 1, 1), 1);`;
  await lab.open(linkToText("a.shader", shaderWith(line("fixed"))));
  await lab.expectColor([0, 0, 0]);
  await lab.button("implicit-truncation").click();
  await expect(page.getByRole("dialog")).toContainText("Default level");
  await lab.press("Escape");

  await lab.button(/^Fix: /).click();
  await lab.expectColor([0, 0, 255]);
  expect(await lab.text()).toBe(shaderWith(line("fixed3")));
});

test("hover and completion know a fragment's supplied names", async ({ lab, page }) => {
  await lab.open(linkToText("a.txt", FRAGMENT));
  await lab.editor.getByText("length").hover();
  await expect(page.locator(".tip")).toContainText("sqrt(dot(v, v))");

  await lab.select("return");
  await lab.press("ArrowLeft", "Enter", "ArrowUp");
  await page.keyboard.type("float3 n = i.wor");
  await page
    .getByRole("option", { name: /worldNormal/, selected: true })
    .first()
    .click();
  await expect(lab.editor).toContainText("n = i.worldNormal");
});

test("an input method composes while pictures and problems come in", async ({ lab, page, context }) => {
  await lab.open(linkToText("a.txt", "return _Tint; // "));
  await lab.editor.focus();
  await lab.press("ControlOrMeta+End");
  const keyboard = await context.newCDPSession(page);
  for (const text of ["m", "man", "man fan", "man fan she"]) {
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    // Long enough for a check to come back in the middle of the word.
    await page.waitForTimeout(400);
  }
  await keyboard.send("Input.insertText", { text: "漫反射" });
  expect(await lab.text()).toBe("return _Tint; // 漫反射");
});

test("a fragment in place of one shader leaves its namesake in another folder alone", async ({ lab }) => {
  const text = `camera.position = [0, 0, -2]\nobjects = [{ shader = "../a/x.shader" }, { shader = '../b/x.shader', position = [3, 0, 0] }]`;
  const shaders = ["a/x.shader", "b/x.shader"].map((name) => ({ name, text: shaderWith("return 1;") }));
  await lab.open(
    linkTo({ files: [{ name: "s/s.toml", text }, ...shaders], drawing: { input: "s/s.toml" }, open: "a/x.shader" }),
  );
  await lab.paste("return fixed4(1, 0, 0, 1);");
  await lab.expectColor([255, 0, 0]);
  await lab.button("s.toml").click();
  expect(await lab.text()).toBe(text.replace("a/x.shader", "a/x.txt"));
});

test("the files of a scene each keep their text, and a fragment can stand in for its shader", async ({ lab }) => {
  await lab.open();
  await lab.drop({
    "场景.toml": Buffer.from('camera.position = [0, 0, -2]\n[[objects]]\nshader = "a.shader"\n'),
    "a.shader": Buffer.from(shaderWith("return TINT;", "", '#include "tint.cginc"')),
    "tint.cginc": Buffer.concat([
      Buffer.from("// "),
      Buffer.from([0xb9, 0xe2]),
      Buffer.from("\r\n#define TINT float4(1, 1, 0, 1)\r\n"),
    ]),
  });
  await lab.expectColor([255, 255, 0]);
  await lab.button("tint.cginc").click();
  expect(await lab.text()).toBe("// 光\n#define TINT float4(1, 1, 0, 1)\n");
  await lab.replace("1, 1, 0", "0, 1, 1");
  await lab.expectColor([0, 255, 255]);

  await lab.button("a.shader").click();
  await lab.paste("return fixed4(1, 0, 0, 1);");
  await lab.expectColor([255, 0, 0]);
});

test("a dropped graph is drawn with its sub graph, and follows an edit of that", async ({ lab }) => {
  const names = ["Paint.shadersubgraph", "Tint.shadergraph"];
  await lab.open();
  await lab.drop(Object.fromEntries(names.map((it) => [it, readFileSync(new URL(`graph/${it}`, import.meta.url))])));
  await lab.expectColor([0, 255, 255]);
  await lab.button("Paint.shadersubgraph").click();
  await lab.replace('"y": 0', '"y": 1');
  await lab.expectColor([0, 0, 255]);
});

test("a dropped file is read in the encoding that it has", async ({ lab }) => {
  const [code, gbk] = ["return 0.2; // ", Buffer.from([0xb9, 0xe2, 0xd5, 0xd5])];
  const encodings = {
    "gbk.txt": Buffer.concat([Buffer.from(code), gbk]),
    "wide.txt": Buffer.from(`\uFEFF${code}光照`, "utf16le"),
    "marked.txt": Buffer.from(`\uFEFF${code}光照`),
  };
  await lab.open();
  for (const [name, bytes] of Object.entries(encodings)) {
    await lab.drop({ [name]: bytes });
    await expect(lab.button(name)).toBeVisible();
    expect(await lab.text()).toBe(`${code}光照`);
  }
});
