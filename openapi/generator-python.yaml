generatorName: python
inputSpec: openapi/openapi.json
outputDir: build/sdk/generator-python
additionalProperties:
  packageName: letter_soup_api
# Or each would need a wrapper: ComboRequest(keys=Keys("ctrl+s")).
schemaMappings:
  Keys: object
  Row: object
