const root = document.getElementById("api");
// No validator: it would send the schema's address to another site.
SwaggerUIBundle({ domNode: root, url: root.dataset.schema, validatorUrl: null });
