generatorName: typescript-fetch
inputSpec: openapi/openapi.json
outputDir: build/sdk/generator-typescript
