def pytest_addoption(parser):
    parser.addoption("--schema", help="the path of CTK's ctkCmdLineModule.xsd")
