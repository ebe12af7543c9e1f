project_name_override: letter-soup-client
package_name_override: letter_soup_client
# The generator drops an answer of a type that it doesn't know.
content_type_overrides:
  image/svg+xml: text/plain
  application/pdf: application/octet-stream
