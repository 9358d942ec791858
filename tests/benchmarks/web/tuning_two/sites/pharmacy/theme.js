const notification = document.querySelector("#cart-notification");

document.addEventListener("click", ({ target }) => {
  const stepper = target.closest(".quantity__button");
  if (stepper) {
    const input = stepper.parentElement.querySelector("input");
    input.stepUp(stepper.name === "plus" ? 1 : -1);
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
  if (target.closest(".cart-notification__close")) notification.hidden = true;
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("#SortBy, .cart-items input")) target.form.submit();
  showTotal();
});

document.querySelector("#product-form")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  const response = await fetch("/cart/add", { method: "POST", body });
  if (!response.ok) return;
  const count = (await response.json()).item_count;
  for (const each of document.querySelectorAll(".cart-count")) each.textContent = count;
  notification.hidden = false;
  notification.focus();
});

function showTotal() {
  const total = document.querySelector("#total");
  if (!total) return;
  const fees = [...document.querySelectorAll("[data-fee]:checked")];
  const sum = fees.reduce((sum, each) => sum + +each.dataset.fee, +total.dataset.subtotal);
  total.textContent = `$${sum.toFixed(2)}`;
}

showTotal();
