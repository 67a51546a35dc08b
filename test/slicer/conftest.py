def pytest_addoption(parser):
    parser.addoption("--schema", help="the path of SlicerExecutionModel's ModuleDescription.xsd")
