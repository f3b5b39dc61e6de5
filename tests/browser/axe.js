import AxeBuilder from "@axe-core/playwright";

/** What axe finds on the page. Loading it is slow, so that is done once for each document. */
export async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(new AxeBuilder({ page }).script());
  }
  return page.evaluate(async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id} at ${nodes.map((node) => node.target)}`);
  });
}
