"""Internal. Requests and responses, from which the OpenAPI spec is made."""
