import { expect, linkToText, test } from "./playground";

const HALF = `half4 frag(Varyings IN) : SV_Target {
    Light light = GetMainLight();
    return half4(light.color.r * _Share, 0, 0, 1);
}`;

test("a fragment for URP is drawn in Linear, post-processed, and handed out whole", async ({ lab, page }) => {
  await lab.open(linkToText("a.txt", HALF));
  await page.getByRole("spinbutton", { name: "Share" }).fill("0.5");
  // The sun's red is 1, and sRGB encodes 0.5 as 188.
  await lab.expectColor([188, 0, 0]);
  await expect(page.locator(".problems li.error, .problems li.warning")).toHaveCount(0);

  await lab.showPanel("Scene");
  await expect(page.getByRole("combobox", { name: "Render Pipeline" }).locator("option:checked")).toHaveText("URP");
  await expect(lab.panel).not.toContainText("Pixel Light Count");
  await page.getByRole("checkbox", { name: "Post Processing" }).check();
  await page.getByRole("spinbutton", { name: "Post Exposure" }).fill("-1");
  // And 0.25 as 137. The table of colours holds bytes, so it may be a level off.
  await expect.poll(async () => Math.abs((await lab.colorAt())[0] - 137)).toBeLessThanOrEqual(1);

  expect((await lab.download("Shader")).bytes.toString()).toContain("CBUFFER_START(UnityPerMaterial)");
});

test("code that suits both pipelines follows the choice, which a link keeps", async ({ lab, page }) => {
  await lab.open(linkToText("a.txt", "return 0.5;"));
  await lab.expectColor([128, 128, 128]);
  await lab.showPanel("Scene");
  await page.getByRole("combobox", { name: "Render Pipeline" }).selectOption({ label: "URP" });
  await lab.expectColor([188, 188, 188]);
  expect((await lab.download("Shader")).bytes.toString()).toContain("UniversalPipeline");
  const link = await lab.share();
  await page.goto("about:blank");
  await lab.open(link);
  await lab.expectColor([188, 188, 188]);
});
