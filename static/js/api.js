const root = document.getElementById("api");

// Swagger UI skips a level of headings, and leaves its introduction outside any landmark.
new MutationObserver(() => {
  root.querySelectorAll("h3.opblock-tag, .models h4").forEach((heading) => heading.setAttribute("aria-level", "2"));
  root.querySelector(".information-container")?.setAttribute("role", "banner");
}).observe(root, { childList: true, subtree: true });

// No validator: it would send the schema's address to another site.
SwaggerUIBundle({ domNode: root, url: root.dataset.schema, validatorUrl: null });
